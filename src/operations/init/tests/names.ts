import { ProjectFiles } from "../../../project/files.js";
import type { UnityProject } from "../../../project/model.js";
import { readBarePackage } from "../../../project/packages.js";

const MAX_NAME_LENGTH = 40;

/** The product's or the package's name as a C# identifier: "3 little pigs!" gives `Game3LittlePigs`. */
export function identifierOf({ kind, root, productName }: UnityProject): string {
  // A package's name begins with a domain such as com.
  const packageName = () => readBarePackage(new ProjectFiles(root)).packages[0]?.name.replace(/^\w+\./, "") ?? "";
  const title = kind === "package" ? packageName() : productName;
  const plain = title.normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  const words = plain.match(/[a-z\d]+/gi) ?? [];
  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  return (/^[A-Z]/.test(name) ? name : `Game${name}`).slice(0, MAX_NAME_LENGTH);
}

/** `name`, or else `name2`, `name3` and so on. */
export function firstNumbered(name: string, isFree: (name: string) => boolean): string {
  let candidate = name;
  for (let number = 2; !isFree(candidate); number++) candidate = `${name}${number}`;
  return candidate;
}
