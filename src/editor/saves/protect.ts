import { realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { UnityProject } from "../../project/model.js";
import { PlayproofError, type Problem } from "../../shared/problem.js";
import { type Host, thisHost, userFolder } from "../../shared/user-folder.js";
import type { EditorEnding, LivePrefs } from "../editor.js";
import { causeOf, makeFolders } from "./disk.js";
import { backUpFiles } from "./files-backup.js";
import { type Backup, Journal } from "./journal.js";
import { isLocked, type Lock, lockSaves } from "./lock.js";
import { type Places, placesInEditor } from "./places.js";
import { backUpPrefs } from "./prefs.js";
import { type Keeper, notRestored, RECOVER, recoverBackup, restoreBackup, warning } from "./restore.js";

const DEFAULT_WAIT_MS = 10 * 60_000;
const PERSONAL_FOLDERS = ["Desktop", "Documents", "Downloads", "Pictures", "Dropbox", "OneDrive", "Google Drive"];

export interface ProtectOptions {
  runId: string;
  livePrefs?: LivePrefs;
  /** Default: the Editor's. */
  places?: Places;
  /** Go on, with a warning, when the saves cannot be backed up. */
  allowUnprotected: boolean;
  /** How long to wait for a run of another project folder that has the same saves. */
  waitMs?: number;
  signal: AbortSignal;
  onProgress(text: string): void;
  onProblem(problem: Problem): void;
}

export interface ProtectedSaves {
  /** Puts the saves back and releases the lock, after an abort too. It never throws: faults go to `onProblem`. */
  restore(ending: EditorEnding): Promise<void>;
}

/** Locks the saves of the project's company and product, recovers those of a killed run, and backs them up. */
export async function protectSaves(
  project: UnityProject,
  options: ProtectOptions,
  host: Host = thisHost(),
): Promise<ProtectedSaves> {
  const journal = new Journal(project, host);
  const keeper = { ...options, journal, host };
  let lock: Lock | undefined;
  let backup: Backup | undefined;
  try {
    lock = await lockFor(project, journal, { ...options, waitMs: options.waitMs ?? DEFAULT_WAIT_MS });
    await recoverBackup(keeper).catch((error) => {
      throw new Error(`An earlier backup in ${journal.pending} must be recovered or moved first. ${causeOf(error)}`);
    });
    backup = await backUp(project, keeper);
  } catch (error) {
    const isOtherCause = options.signal.aborted || (!lock && error instanceof PlayproofError);
    if (isOtherCause || !options.allowUnprotected) {
      await leave(journal, lock);
      options.signal.throwIfAborted();
      throw isOtherCause ? error : refusal(error);
    }
    const message = `Your saves are not backed up, so the tests may change or delete them. ${causeOf(error)}`;
    options.onProblem(warning("saves-unprotected", message, "Remove the cause to have them protected again."));
  }
  let restoring: Promise<void> | undefined;
  const restore = async (ending: EditorEnding) => {
    try {
      if (backup) await restoreBackup(keeper, backup, ending);
    } catch (error) {
      options.onProblem(notRestored(journal, error));
    } finally {
      await leave(journal, lock);
    }
  };
  return { restore: (ending) => (restoring ??= restore(ending)) };
}

/** A warning if a killed run left a backup that is not restored yet. It changes nothing, and is cheap. */
export async function warnOfPendingSaves(project: UnityProject, host: Host = thisHost()): Promise<Problem[]> {
  const journal = new Journal(project, host);
  try {
    // The second look is for a run that has ended in between.
    if (!(await journal.isPending()) || (await isLocked(journal.lock)) || !(await journal.isPending())) return [];
  } catch {
    // A run that needs no Editor must work with no usable home folder.
    return [];
  }
  const message = `A run in the Editor ended before it had restored your saves. Their backup is in ${journal.pending}.`;
  return [warning("saves-pending", message, `Run ${RECOVER} before you play. The next run in the Editor does so too.`)];
}

/** Recovers what a killed run left, and says what it did. */
export async function recoverSaves(
  project: UnityProject,
  options: Pick<ProtectOptions, "livePrefs" | "signal">,
  host: Host = thisHost(),
): Promise<Problem[]> {
  const journal = new Journal(project, host);
  const problems: Problem[] = [];
  const onProblem = (problem: Problem) => void problems.push(problem);
  const keeper = { ...options, journal, host, onProblem, onProgress() {} };
  let lock: Lock | undefined;
  try {
    if (!(await journal.isPending())) return [];
    lock = await lockFor(project, journal, { ...keeper, runId: "recover-saves", waitMs: 0 });
    await recoverBackup(keeper);
  } catch (error) {
    options.signal.throwIfAborted();
    problems.push(...(error instanceof PlayproofError ? error.problems : [notRestored(journal, error)]));
  } finally {
    await leave(journal, lock);
  }
  return problems;
}

async function lockFor(
  { root }: UnityProject,
  journal: Journal,
  options: Pick<ProtectOptions, "runId" | "signal" | "onProgress"> & { waitMs: number },
): Promise<Lock> {
  return lockSaves(journal.lock, { runId: options.runId, root: await realpath(root) }, options);
}

async function leave(journal: Journal, lock: Lock | undefined): Promise<void> {
  if (!lock) return;
  // What cannot be tidied now is tidied by the next run.
  await journal.clearScratch().catch(() => {});
  await journal.pruneSetAside().catch(() => {});
  await lock.release();
}

async function backUp(project: UnityProject, keeper: Keeper & ProtectOptions): Promise<Backup> {
  const { journal, host, signal } = keeper;
  const places = keeper.places ?? placesInEditor(project, host);
  const draft = join(journal.scratch, "draft");
  keeper.onProgress("Backing up your saves");
  await journal.clearScratch();
  await makeFolders(draft);
  await keeper.livePrefs?.flush();
  const trees = await backUpFiles(places.folders, draft, {
    wide: [
      host.home,
      ...PERSONAL_FOLDERS.map((name) => join(host.home, name)),
      userFolder(host),
      project.root,
      ...places.folders.map((folder) => dirname(folder)),
    ],
    foreign: [userFolder(host), join(project.root, "Assets"), join(project.root, "Packages")],
    signal,
    onUnfollowed(link, target) {
      const message = `${link} is a link to ${target}, which holds more than saves and is not backed up.`;
      keeper.onProblem(warning("saves-link-not-followed", message, "Remove the link if tests write through it."));
    },
  });
  const prefs = await backUpPrefs(places.prefs, draft, { host, scratch: journal.scratch });
  signal.throwIfAborted();
  const backup = { runId: keeper.runId, trees, prefs };
  await journal.commit(draft, backup);
  return backup;
}

function refusal(error: unknown): PlayproofError {
  return new PlayproofError("broken", {
    code: "saves-unprotected",
    message: `Tests in the Editor use your real saves and PlayerPrefs, which cannot be backed up. ${causeOf(error)}`,
    hint: "Remove the cause, or accept the risk with --allow-unprotected-saves (in a tool call, allowUnprotectedSaves).",
  });
}
