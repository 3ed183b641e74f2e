import { randomUUID } from "node:crypto";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { findUnity } from "../editor/batch/find-unity.js";
import { findOpenEditor } from "../editor/open/open-editor.js";
import { recoverSaves, warnOfPendingSaves } from "../editor/saves/protect.js";
import { type BrowserConfig, configuredHost, readGameConfig } from "../game/config.js";
import { findBrowser } from "../game/hosts/browser/find-browser.js";
import { builtProgram, isPrecompiled, isPrecompiledOff, PROGRAMS } from "../headless/dotnet.js";
import { precompile } from "../headless/precompile.js";
import { type Dotnet, findDotnet } from "../headless/runtime.js";
import { type ServiceName, startService } from "../headless/service.js";
import { adviseOnProject } from "../packages/advice.js";
import { locateOtherGame } from "../project/locate.js";
import type { UnityProject } from "../project/model.js";
import { readProject } from "../project/read.js";
import { checkWorld } from "../project/vrchat/check.js";
import { withCutoff } from "../run/cutoff.js";
import { attempt, type Check, type Checkup, failed, ok, skipped } from "../shared/checkup.js";
import { fileProblem, toFailure, usageError } from "../shared/failure.js";
import { nodeProblem } from "../shared/node-version.js";
import { PlayproofError, type Problem } from "../shared/problem.js";
import { isError } from "../shared/report.js";
import { thisHost } from "../shared/user-folder.js";
import { playproofVersion } from "../shared/version.js";
import { plural } from "../shared/wording.js";
import { defineOperation, type OperationContext } from "./operation.js";
import { selfTest } from "./self-test/self-test.js";

export { renderCheckup } from "../report/checkup.js";
export { showProgress } from "../report/progress.js";

const problem = z.object({
  code: z.string(),
  message: z.string(),
  file: z.string().optional(),
  line: z.int().optional(),
  hint: z.string().optional(),
  severity: z.enum(["error", "warning"]).optional(),
});

const check = z.object({
  name: z.string(),
  status: z.enum(["ok", "failed", "skipped"]),
  detail: z.string().optional(),
  problems: z.array(problem),
}) satisfies z.ZodType<Check>;

export const doctor = defineOperation({
  name: "doctor",
  title: "Doctor",
  description: "Check that this machine can run a project's tests, and say how to get what is missing.",
  input: z.object({}),
  output: z.object({ result: z.object({ ready: z.boolean(), checks: z.array(check) }) }),
  handler: async (_, context) => ({ result: await examine(context) }),
});

/** These are the command line's own: they take minutes, or change something. */
export interface DoctorOptions extends OperationContext {
  editor?: boolean;
  recoverSaves?: boolean;
  precompile?: boolean;
}

export function examine(options: DoctorOptions): Promise<Checkup> {
  return withCutoff(options, async (signal) => {
    const within = { ...options, signal };
    const otherGame = options.precompile ? undefined : locateOtherGame(options.project ?? ".");
    const checks = otherGame
      ? [checkNode(), ...(await checkOtherGame(otherGame))]
      : [checkNode(), ...(await checkDotnetSide(within)), ...(await checkProject(within))];
    signal.throwIfAborted();
    return { ready: checks.every(({ status }) => status !== "failed"), checks };
  });
}

function checkNode(): Check {
  const tooOld = nodeProblem(process.versions.node, process.platform);
  return tooOld ? failed("Node", [tooOld]) : ok("Node", process.versions.node);
}

async function checkDotnetSide(options: DoctorOptions & { signal: AbortSignal }): Promise<Check[]> {
  const dotnet = await findDotnet().catch(toFailure);
  const isMissing = dotnet instanceof PlayproofError;
  const runtime = isMissing ? failed(".NET", dotnet.problems) : ok(".NET", dotnet.version);
  const build = await attempt("Build", async () => {
    builtProgram("Compiler");
    builtProgram("Worker");
    return `Playproof ${playproofVersion}`;
  });
  const withBuild = (name: string, check: (found: Dotnet) => Promise<Check>) =>
    isMissing || build.status === "failed" ? skipped(name, "needs .NET and the build") : check(dotnet);
  const code = await withBuild("Code", (found) => checkCode(found, options));
  const start = (name: ServiceName) =>
    withBuild(name, (found) => attempt(name, () => startOnce(name, found, options.signal)));
  const [compiler, worker] = await Promise.all([start("Compiler"), start("Worker")]);
  if (process.platform !== "linux") return [runtime, build, code, compiler, worker];

  // Only .NET knows which ICU it accepts, so the worker's start is the test.
  if (worker.problems.some(({ code }) => code === "icu-missing")) {
    return [runtime, build, code, compiler, skipped("Worker", "needs ICU"), failed("ICU", worker.problems)];
  }
  const icu = worker.status === "ok" ? ok("ICU", "loads") : skipped("ICU", "needs the worker");
  return [runtime, build, code, compiler, worker, icu];
}

/** Portable code is no fault, unless precompiling was asked for. */
function checkCode(dotnet: Dotnet, options: DoctorOptions & { signal: AbortSignal }): Promise<Check> {
  return attempt("Code", async () => {
    const onProgress = (text: string) => options.onEvent?.({ type: "progress", text });
    if (options.precompile) await precompile(dotnet, { signal: options.signal, onProgress });
    if (isPrecompiledOff()) return "portable, as PLAYPROOF_PRECOMPILED is off";
    if (PROGRAMS.every((name) => isPrecompiled(name, dotnet))) return "precompiled for this machine";
    return "portable. `playproof doctor --precompile` makes runs start sooner";
  });
}

async function startOnce(name: ServiceName, dotnet: Dotnet, signal: AbortSignal): Promise<string> {
  // As in a run, where the worker refuses to go without real cultures.
  const env = name === "Worker" ? { DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "0" } : undefined;
  const service = await startService(name, { dotnet, env, signal });
  await service.stop();
  return "starts";
}

async function checkProject(options: DoctorOptions & { signal: AbortSignal }): Promise<Check[]> {
  const { project: path, unity, signal, editorTimeout: phaseTimeoutMs } = options;
  let project: UnityProject;
  try {
    project = await readProject(path ?? ".");
  } catch (error) {
    const { problems } = toFailure(error);
    // With no project named or near, the question was about the machine.
    const isAboutMachine = path === undefined && !options.editor && !options.recoverSaves;
    const isUnasked = isAboutMachine && problems[0]?.code === "not-a-project";
    const result = isUnasked ? skipped("Project", "this folder is not in one") : failed("Project", problems);
    return [result, skipped("Library", "needs a project")];
  }
  const { root, kind, unityVersion, assemblies, warnings } = project;
  const detail = `${root} (${kind} for Unity ${unityVersion.text}, ${plural(assemblies.length, "assembly", "assemblies")})`;
  const problems = [...warnings, ...adviseOnProject(project)].map(
    (warning): Problem => ({ ...warning, severity: "warning" }),
  );
  const onProgress = (text: string) => options.onEvent?.({ type: "progress", text });
  const checks = [
    { ...ok("Project", detail), problems },
    await attempt("Library", () => writeOnce(root)),
    await checkUnity(project, unity),
    await checkSaves(project, options),
    ...checkVrchat(project),
  ];
  if (!options.editor || checks.some(({ status }) => status === "failed")) return checks;
  return [...checks, ...(await selfTest(project, { unity, signal, phaseTimeoutMs, onProgress }))];
}

/** Playproof itself needs no .NET to drive it. */
async function checkOtherGame(root: string): Promise<Check[]> {
  let browser: BrowserConfig | undefined;
  const settings = await attempt("Project", async () => {
    const config = readGameConfig(root);
    const host = configuredHost(config);
    if (!host)
      throw usageError("playproof.json does not say how the game is started.", "Set game.browser or game.command.");
    if (host === "headless" || host === "editor")
      throw usageError(
        `game.on is "${host}", but this is no Unity project.`,
        "Set game.browser or game.command instead.",
      );
    if (!config[host])
      throw usageError(`game.on is "${host}", but game.${host} is not set.`, "Set it, or leave game.on out.");
    browser = config.browser;
    return `${root} (a game that ${host === "browser" ? "runs in a browser" : `is started as game.${host} says`})`;
  });
  const found = browser
    ? [await attempt("Browser", async () => findBrowser(root, browser?.executable, thisHost()))]
    : [];
  return [settings, await attempt("Library", () => writeOnce(root)), ...found];
}

function checkVrchat(project: UnityProject): Check[] {
  const world = checkWorld(project);
  if (!world) return [];
  const { version = "of an unknown version", problems, unchecked } = world;
  if (problems.some(isError)) return [failed("VRChat", problems)];
  const rest = unchecked.length > 0 ? `. The files do not tell of: ${unchecked.join(", ")}` : "";
  return [{ ...ok("VRChat", `Worlds SDK ${version}${rest}`), problems }];
}

/** Headless runs need no Unity, so its absence is no fault. */
async function checkUnity(project: UnityProject, named: string | undefined): Promise<Check> {
  const found = await findUnity(project, named).catch(toFailure);
  if (found instanceof PlayproofError) return failed("Unity", found.problems);
  return typeof found === "string" ? ok("Unity", found) : skipped("Unity", `${found.message} --headless needs none.`);
}

async function checkSaves(project: UnityProject, options: DoctorOptions & { signal: AbortSignal }): Promise<Check> {
  const pending = await warnOfPendingSaves(project);
  if (pending.length === 0) return ok("Saves", "no backup is waiting to be restored");
  if (!options.recoverSaves) return failed("Saves", pending);
  const { signal } = options;
  // An open Editor would write the PlayerPrefs that it holds over the recovered ones.
  const editor = await findOpenEditor({ project, signal, runId: randomUUID(), onProgress() {} });
  const problems = await recoverSaves(project, { livePrefs: editor?.livePrefs, signal }).finally(() => editor?.close());
  return problems.some(isError) ? failed("Saves", problems) : { ...ok("Saves", "recovered"), problems };
}

async function writeOnce(root: string): Promise<string> {
  const folder = join(root, "Library", "Playproof");
  try {
    await mkdir(folder, { recursive: true });
    const probe = await mkdtemp(join(folder, "doctor-"));
    await writeFile(join(probe, "probe"), "probe").finally(() => rm(probe, { recursive: true }));
  } catch (error) {
    throw new PlayproofError("usage", fileProblem("write", folder, error));
  }
  return "Library/Playproof is writable";
}
