import { realpath } from "node:fs/promises";
import { join } from "node:path";
import type { Problem } from "../../shared/problem.js";
import type { Host } from "../../shared/user-folder.js";
import { someOf } from "../../shared/wording.js";
import type { EditorEnding, LivePrefs } from "../editor.js";
import { causeOf, makeFolders, writeDurably } from "./disk.js";
import { restoreFiles } from "./files-restore.js";
import { type Backup, type Journal, SET_ASIDE_DAYS } from "./journal.js";
import { PrefsRestorer } from "./prefs.js";
import { type Difference, Restoration } from "./restoration.js";

export const RECOVER = "`playproof doctor --recover-saves`";

/** The holder of a game's lock. */
export interface Keeper {
  journal: Journal;
  host: Host;
  livePrefs?: LivePrefs;
  onProgress(text: string): void;
  onProblem(problem: Problem): void;
}

export function warning(code: string, message: string, hint?: string): Problem {
  return { code, message, hint, severity: "warning" };
}

export function notRestored({ pending }: Journal, error: unknown): Problem {
  return {
    code: "saves-not-restored",
    message: `The backup of your saves in ${pending} is not fully restored. ${causeOf(error)}`,
    hint: `Remove the cause and run ${RECOVER}. Or copy what you need from that folder, and then move the folder away.`,
  };
}

/** At the end of a run: everything becomes as it was. If it throws, the backup is still pending. */
export async function restoreBackup(keeper: Keeper, backup: Backup, ending: EditorEnding): Promise<void> {
  const { journal, onProblem, onProgress } = keeper;
  if (ending.ranNothing) return journal.close();
  if (ending.developerPlays)
    return recoverBackup(keeper, "The Editor was in Play Mode when the tests had ended, so nothing was overwritten.");
  const done = await putBack(keeper, backup, true);
  if (done.setAside.length > 0) {
    onProgress(`Restored your saves. What the run wrote stays in ${done.asideFolder} for ${SET_ASIDE_DAYS} days`);
  }
  if (ending.testsMayStillRun) {
    const message = `Tests may still be running in the Editor, so the backup of your saves stays in ${journal.pending}.`;
    return onProblem(warning("saves-pending", message, `When they have stopped, run ${RECOVER} before you play.`));
  }
  if (done.differences.length === 0 && !done.editorFault) return journal.close();
  await keep(keeper, backup, done);
}

/** After a kill: only what is missing comes back. If it throws, the backup is still pending. */
export async function recoverBackup(keeper: Keeper, cause?: string): Promise<void> {
  const { journal, onProblem } = keeper;
  if (!(await journal.isPending())) return;
  const backup = await journal.read();
  if (backup === "damaged") {
    const kept = journal.newFolder("kept");
    await journal.close(kept);
    const message = `An interrupted run left a backup of your saves whose journal is damaged. It is kept in ${kept}.`;
    return onProblem(warning("saves-journal-damaged", message, "Check your saves, and copy back any that you miss."));
  }
  const done = await putBack(keeper, backup, false);
  // Even if nothing differs yet: that run's Editor may still be running tests, or holding their PlayerPrefs.
  const folder = await keep(keeper, backup, done);
  const outcome = done.putBack.length > 0 ? `Put back: ${someOf([...new Set(done.putBack)])}.` : "Nothing was missing.";
  const message = `${cause ?? `Run ${backup.runId} ended before it had restored your saves.`} ${outcome}`;
  onProblem(
    warning(
      "saves-recovered",
      message,
      `Files and keys that its tests added remain. Its backup stays in ${folder} until you delete it.`,
    ),
  );
}

async function putBack(
  { journal, host, livePrefs }: Keeper,
  backup: Backup,
  overwrites: boolean,
): Promise<Restoration> {
  const restoration = new Restoration(overwrites, journal.pending, journal.newFolder("set-aside"));
  await makeFolders(journal.scratch);
  const prefs = new PrefsRestorer(backup.prefs, restoration, { host, scratch: journal.scratch });
  if (livePrefs) await prefs.throughEditor(livePrefs);
  for (const tree of backup.trees) await restoreFiles(tree, restoration);
  await dropPrefsFiles(restoration.differences, backup);
  await prefs.directly();
  if (restoration.faults.length > 0) throw new Error(someOf(restoration.faults, 3));
  return restoration;
}

/** Linux's file of PlayerPrefs lies among the saves, but is compared key by key. */
async function dropPrefsFiles(differences: Difference[], { prefs }: Backup): Promise<void> {
  if (differences.length === 0) return;
  const real = (path: string) => realpath(path).catch(() => path);
  const stores = await Promise.all(prefs.filter(({ kind }) => kind === "file").map(({ address }) => real(address)));
  for (const difference of differences.splice(0)) {
    if (!stores.includes(await real(difference.place))) differences.push(difference);
  }
}

/** Keeps the backup for good, with a note that outlives the report, and says why. Returns its new folder. */
async function keep(keeper: Keeper, backup: Backup, done: Restoration): Promise<string> {
  const folder = keeper.journal.newFolder("kept");
  const differences = done.differences.map(
    ({ place, copy, keys, linkTarget }) =>
      `${place}${keys ? ` [${someOf(keys)}]` : ""} (earlier: ${linkTarget ? `a link to ${linkTarget}` : join(folder, copy)})`,
  );
  const note = [
    `Saves as they were before Playproof's run ${backup.runId}:`,
    ...backup.trees.filter(({ entry }) => entry).map(({ copy, path }) => `${copy} is ${path}`),
    ...backup.prefs.filter(({ digest }) => digest).map(({ copy, address }) => `${copy} is ${address}`),
    ...(differences.length > 0 ? ["", "Changed since, and left as they are:", ...differences] : []),
  ];
  await writeDurably(join(keeper.journal.pending, "README.txt"), `${note.join("\n")}\n`);
  await keeper.journal.close(folder);
  if (differences.length > 0) {
    const message = `These have changed since the backup, by play or by a test, so both versions are kept: ${someOf(differences)}.`;
    const hint = `The newer ones are in place. To go back, copy or import the earlier ones; ${join(folder, "README.txt")} lists them.`;
    keeper.onProblem(warning("saves-kept-both", message, hint));
  }
  if (done.editorFault) {
    const message = `Your PlayerPrefs are restored on disk, but not in the open Editor. ${done.editorFault}`;
    const hint = `If that Editor is still open, it may write the tests' values over them. Yours are also kept in ${folder}.`;
    keeper.onProblem(warning("saves-prefs-in-editor", message, hint));
  }
  return folder;
}
