import { readdirSync } from "node:fs";
import { join } from "node:path";
import { orUndefined } from "../shared/or-undefined.js";
import type { Problem } from "../shared/problem.js";
import { someOf } from "../shared/wording.js";

/** Unity's test runner saves a scene for each Play Mode run, and deletes it only if the run reaches its end. */
export function watchForLeftovers(root: string): () => Problem[] {
  const scenes = () =>
    (orUndefined(() => readdirSync(join(root, "Assets"))) ?? []).filter((name) =>
      /^InitTestScene.*\.unity$/.test(name),
    );
  const before = scenes();
  return () => {
    const left = scenes().flatMap((name) => (before.includes(name) ? [] : `Assets/${name}`));
    if (left.length === 0) return [];
    const message = `Unity's test runner was cut off before it had removed its temporary scene: ${someOf(left)}.`;
    const hint = "Delete it with its .meta file. In Unity's preferences, check General > Interaction Mode too.";
    return [{ code: "editor-leftovers", severity: "warning", message, hint }];
  };
}
