// Joins the built CLI and its dependencies into a few files. Loading 300 modules one by one would take most of a warm run.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { writeBytecode } from "../dist/node/shared/bundle.js";

// As deep as the modules, which find the package's files from `import.meta.url`.
const FOLDER = "dist/bundle/cli";

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} has no licence file to ship with it. Make it external.`);
  return `== ${name} ${version} (${license})\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

const { output } = await build({
  input: "dist/node/cli/main.js",
  platform: "node",
  // The first has no licence file to ship with a copy. The second is native. Only --fetch-packages or a browser game loads the others.
  external: ["saxes", "@parcel/watcher", "make-fetch-happen", "tar", "playwright-core"],
  // The `main` of jsonc-parser hides its imports from a bundler.
  resolve: { mainFields: ["module", "main"] },
  checks: { ineffectiveDynamicImport: false },
  // Not minified, so that stack traces can be read.
  output: {
    dir: FOLDER,
    cleanDir: true,
    comments: false,
    // As `requireBundled` runs it: scripts, which have no `import()` and are not strict by themselves.
    format: "cjs",
    dynamicImportInCjs: false,
    strict: true,
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name]-[hash].cjs",
  },
});
writeBytecode();
const modules = output.flatMap(({ moduleIds = [] }) => moduleIds).map((id) => id.replaceAll("\\", "/"));
const packages = new Set(modules.flatMap((id) => /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id) ?? []));
writeFileSync(join(FOLDER, "LICENSES.txt"), [...packages].sort().map(noticeOf).join("\n"));

// What every HTML report embeds. The CLI and the library both read it from here.
const PAGE = "dist/bundle/page";
const STYLES = "src/report/html/styles";
await build({
  input: "dist/node/report/html/page/main.js",
  platform: "browser",
  output: { file: join(PAGE, "page.js"), format: "iife", minify: true },
});
const sheets = ["base", "parts", "list", "smoke", "audit"].map((name) =>
  readFileSync(join(STYLES, `${name}.css`), "utf8"),
);
// A browser turns CRLF into LF before it checks the digest in the page's policy, so no CR may stay.
writeFileSync(join(PAGE, "page.css"), sheets.join("").replace(/\s+/g, " "));
