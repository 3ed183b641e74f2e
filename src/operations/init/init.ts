import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { isFolder, ProjectFiles, projectPath } from "../../project/files.js";
import { locate, locateOtherGame } from "../../project/locate.js";
import type { UnityProject } from "../../project/model.js";
import { readProject } from "../../project/read.js";
import { fileProblem, usageError } from "../../shared/failure.js";
import { isWithin } from "../../shared/is-within.js";
import { PlayproofError, type Problem } from "../../shared/problem.js";
import { commandCautions, gitCautions } from "./cautions.js";
import { type Client, clients } from "./clients.js";
import { destinationOf } from "./disk.js";
import { clientsUsedIn, findLayout, type Layout } from "./layout.js";
import { planEntry } from "./mcp-entry.js";
import { planSkill, skillNames } from "./skills.js";
import type { Planner, Step } from "./step.js";
import { planStarters } from "./tests/starters.js";
import { packageContents, packagePath, planPackage } from "./unity-package.js";

/** The other skills are about Unity's tests. */
const OF_ANY_GAME = ["playproof-drive-game", "playproof-save-checks"];

export interface InitOptions {
  /** The project, a folder inside it or a bare package. Default: the current folder. */
  project?: string;
  /** Names of clients, or `none`. Default: those that the project is used with. */
  clients?: string[];
  /** The folder that the agent is opened in. */
  root?: string;
  unityPackage: "add" | "update" | "none";
  dryRun: boolean;
}

export interface InitResult {
  root: string;
  dryRun: boolean;
  steps: Step[];
  /** Those that get an entry by this run. */
  newClients: Client[];
  /** Whether this run adds a starter. */
  hasNewTests: boolean;
  warnings: Problem[];
}

/** Sets a project up. It is no tool: an agent is not to change its own configuration over MCP. */
export function init(options: InitOptions): InitResult {
  return setUp(options, undefined);
}

/** Also adds a test assembly and starters for each mode that has no tests. */
export async function initWithTests(options: InitOptions): Promise<InitResult> {
  return setUp(options, await readProject(options.project ?? "."));
}

function setUp(options: InitOptions, toTest: UnityProject | undefined): InitResult {
  const named = options.clients && clientsNamed(options.clients);
  const otherGame = locateOtherGame(options.project ?? ".");
  const { root: project, kind } = otherGame ? { root: otherGame, kind: undefined } : locate(options.project ?? ".");
  const layout = findLayout(project, options.root);
  const { root } = layout;
  const used = clientsUsedIn(root);
  const chosen = named ?? (used.length > 0 ? used : [clients.claude]);

  const plan = planner(layout);
  const steps = chosen.flatMap((client) => [
    ...plan(join(root, client.config), (path) => planEntry(client, layout, path)),
    ...skillNames()
      .filter((name) => kind || OF_ANY_GAME.includes(name))
      .flatMap((name) => plan(join(root, client.skills, name), planSkill)),
  ]);
  const packageSteps = kind ? planPackageIn(project, kind, options.unityPackage, plan) : [];
  const testSteps = toTest ? planStarters(toTest, packageContents(project, packageSteps[0]), plan) : [];
  steps.push(...packageSteps, ...testSteps);

  const ours = steps.filter(({ action }) => action !== "skip" && action !== "keep");
  const warnings = [
    ...steps.flatMap(({ path, warning }) => (warning ? [{ ...warning, file: projectPath(root, path) }] : [])),
    ...ours.flatMap((step) => gitCautions(step, layout)),
    ...(chosen.length > 0 ? commandCautions(layout) : []),
  ].map((problem): Problem => ({ ...problem, severity: "warning" }));

  if (!options.dryRun) applyAll(steps, root);
  const newClients = chosen.filter(({ config }) =>
    steps.some((step) => step.apply && step.path === join(root, config)),
  );
  const hasNewTests = testSteps.some(({ apply }) => apply);
  return { root, dryRun: options.dryRun, steps, newClients, hasNewTests, warnings };
}

function planPackageIn(
  project: string,
  kind: UnityProject["kind"],
  wanted: InitOptions["unityPackage"],
  plan: Planner,
): Step[] {
  if (wanted === "none") return [];
  const path = packagePath(project);
  const detail = "a bare package has no Packages folder; run playproof init in a project that uses it";
  if (kind === "package") return [{ path, action: "skip", detail }];
  return plan(path, () => planPackage(project, { update: wanted === "update" }));
}

function clientsNamed(typed: string[]): Client[] {
  const names = [...new Set(typed.map((name) => name.toLowerCase().replace(/^claude[- ]code$/, "claude")))];
  if (names.length === 1 && names[0] === "none") return [];
  const unknown = names.find((name) => !Object.hasOwn(clients, name));
  if (unknown === undefined)
    return Object.entries(clients).flatMap(([name, each]) => (names.includes(name) ? each : []));
  throw usageError(
    `--client cannot be "${unknown}" here.`,
    `Give one of ${Object.keys(clients).join(", ")} with each --client, or only --client none.`,
  );
}

/** Plans each place once, however many clients share it by name or by a link, and none outside the repository. */
function planner({ root, top }: Layout): Planner {
  const planned = new Set<string>();
  return (path, plan) => {
    requireFolder(dirname(path), root);
    const destination = destinationOf(path);
    if (planned.has(destination ?? path)) return [];
    planned.add(destination ?? path);
    if (destination && isWithin(top, destination)) return [plan(path)];
    const message = `A link leads from here to ${destination ?? "nothing"}, which a teammate's clone does not have.`;
    const hint = "Put a real file or folder in the link's place, and run playproof init again.";
    return [{ path, action: "keep", detail: "link", warning: { code: "init-kept", message, hint } }];
  };
}

function requireFolder(path: string, root: string): void {
  if (!existsSync(path)) requireFolder(dirname(path), root);
  else if (!isFolder(path)) {
    const hint = "Nothing was changed. Remove or rename the file, and run playproof init again.";
    const message = "A file is in the place of this folder.";
    throw new ProjectFiles(root).unusable(path, { code: "write-failed", message, hint });
  }
}

function applyAll(steps: Step[], root: string): void {
  const done: string[] = [];
  for (const { path, apply } of steps) {
    if (!apply) continue;
    try {
      apply();
    } catch (error) {
      const problem = fileProblem("write", projectPath(root, path), error);
      const state = done.length > 0 ? `Already written: ${done.join(", ")}.` : "Nothing was changed.";
      throw new PlayproofError("broken", { ...problem, hint: `${problem.hint} ${state} It is safe to run again.` });
    }
    done.push(projectPath(root, path));
  }
}
