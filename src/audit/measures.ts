import type { SourceLines } from "../run/source-lines.js";
import type { AssemblyNode, Measures } from "../shared/audit.js";
import { isFault, type TestResult } from "../shared/report.js";
import type { TestMode } from "../shared/results.js";
import type { Codebase } from "./code/codebase.js";
import type { Assembly, Script } from "./code/model.js";
import { liesIn } from "./code/names.js";
import { scriptsByFolder } from "./core.js";
import type { Evidence } from "./rule.js";
import { unlockList } from "./unlock.js";

const modeOf = ({ assembly }: Assembly): TestMode => (assembly.editorOnly ? "edit" : "play");

function countUsingEngine(scripts: Script[], { engineUses }: Evidence): number {
  return scripts.filter((script) => engineUses.get(script)?.length).length;
}

/** What the source alone tells. */
export function measure(evidence: Evidence): Measures {
  const { codebase, core } = evidence;
  const files = { game: 0, editor: 0, edit: 0, play: 0 };
  for (const { role, assembly } of codebase.scripts) files[role === "test" ? modeOf(assembly) : role]++;
  const tests: Measures["tests"] = { edit: 0, play: 0, counted: "methods" };
  for (const assembly of codebase.assemblies) tests[modeOf(assembly)] += assembly.tests.length;

  const folders = [...scriptsByFolder(codebase.scripts.filter(({ role }) => role === "game"))];
  // With a slash sorted first, each folder is followed at once by those inside it.
  const order = (folder: string): string => folder.replaceAll("/", "\0");
  const engineUse = folders
    .sort(([a], [b]) => (order(a) < order(b) ? -1 : 1))
    .map(([folder, scripts]) => ({
      folder,
      files: scripts.length,
      usingEngine: countUsingEngine(scripts, evidence),
      core: core.folders.some((each) => liesIn(folder, each)),
    }));
  return { files, tests, engineUse };
}

/** What a headless run of all tests adds. */
export function measureRun(results: TestResult[], codebase: Codebase, lines: SourceLines): Partial<Measures> {
  const edit = results.filter(({ mode }) => mode === "edit");
  const stopped = edit.filter(({ status }) => status === "needs-editor");
  const skipped = edit.filter(({ status }) => status === "skipped").length;
  const ran = edit.length - stopped.length - skipped;
  const stops = stopped.map(({ needs, file, line }) => needs ?? { api: "The Editor", file, line });
  return {
    tests: { edit: edit.length, play: results.length - edit.length, counted: "cases" },
    headless: {
      ran,
      failed: edit.filter(isFault).length,
      needsEditor: stopped.length,
      skipped,
      share: ran / (ran + stopped.length || 1),
    },
    unlock: unlockList(stops, codebase, lines),
  };
}

export function assemblyNodes(evidence: Evidence): AssemblyNode[] {
  const { assemblies } = evidence.codebase;
  const own = new Set(assemblies.map(({ name }) => name));
  return assemblies.map(({ name, role, file, scripts, assembly, named }) => ({
    name,
    role,
    file,
    scripts: scripts.length,
    usingEngine: countUsingEngine(scripts, evidence),
    references: [...new Set([...assembly.references, ...named.map((each) => each.name)])].filter((each) =>
      own.has(each),
    ),
  }));
}
