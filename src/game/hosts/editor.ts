import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { PlayMode } from "../../editor/open/play-mode.js";
import { placesInEditor } from "../../editor/saves/places.js";
import { protectSaves } from "../../editor/saves/protect.js";
import { messageOf } from "../../shared/failure.js";
import { PlayproofError } from "../../shared/problem.js";
import { thisHost } from "../../shared/user-folder.js";
import { PENDING, within } from "../../shared/within.js";
import type { Host, HostOptions, Launched } from "./host.js";
import { readProjectWithBridge } from "./unity-project.js";

const POLL_MS = 50;

/** Play Mode in the open Editor. Unity cannot move the saves there, so they are backed up for the session. */
export async function editorHost(options: HostOptions): Promise<Host> {
  const project = await readProjectWithBridge(options.root);
  const runId = randomUUID();
  // After the start, an abort must not keep Play Mode from being left.
  const starting = new AbortController();
  const abort = () => starting.abort(options.signal.reason);
  options.signal.addEventListener("abort", abort);
  const editor = await PlayMode.find({
    ...options,
    project,
    runId,
    phaseTimeoutMs: options.editorTimeout,
    signal: starting.signal,
  });
  if (!editor) {
    const hint = "Open the project in Unity, or run the game headless or on a player.";
    throw new PlayproofError("usage", {
      code: "editor-needed",
      message: "No Editor has the project open with Playproof's package.",
      hint,
    });
  }
  const protection = {
    ...options,
    runId,
    livePrefs: editor.livePrefs,
    allowUnprotected: options.allowUnprotectedSaves,
  };
  const saves = await editor
    .prepare()
    .then(() => protectSaves(project, protection))
    .catch((error: unknown) => {
      editor.close();
      throw error;
    })
    .finally(() => options.signal.removeEventListener("abort", abort));

  let hasPlayed = false;
  let mayBePlaying = false;
  return {
    safeFolders: placesInEditor(project, thisHost()).folders,
    async launch(folder) {
      // Each later start follows the reload at the end of the one before.
      if (!hasPlayed) await editor.reload();
      const before = [hasPlayed, mayBePlaying];
      [hasPlayed, mayBePlaying] = [true, true];
      await editor.enter(folder).catch((error: PlayproofError) => {
        if (["editor-playing", "dirty-scenes", "editor-busy"].includes(error.problems?.[0]?.code ?? ""))
          [hasPlayed = false, mayBePlaying = false] = before;
        throw error;
      });
      return played(editor, folder, () => {
        mayBePlaying = false;
      });
    },
    async close() {
      const isOthers = hasPlayed && !mayBePlaying && (await editor.isPlaying().catch(() => false));
      editor.close();
      const testsMayStillRun = mayBePlaying && editor.isAlive;
      await saves.restore({
        testsMayStillRun,
        ranNothing: !hasPlayed || undefined,
        developerPlays: isOthers || undefined,
      });
    },
  };
}

function played(editor: PlayMode, folder: string, onLeft: () => void): Launched {
  const look = () =>
    editor.isPlaying().then((isPlaying) => (isPlaying ? undefined : "The Editor left Play Mode."), messageOf);
  let looking: Promise<string | undefined> | undefined;
  return {
    async ending(waitMs) {
      for (const end = performance.now() + waitMs; ; await delay(POLL_MS)) {
        // Only the main thread can tell, and the game may be holding that.
        looking ??= look();
        const ending = await within(looking, Math.max(end - performance.now(), POLL_MS));
        if (ending === PENDING) return undefined;
        looking = undefined;
        if (ending || performance.now() > end) return ending;
      }
    },
    // Threads outlive Play Mode.
    hasSurvivors: async () => true,
    async kill() {
      if (!editor.isAlive) return;
      const isIdle = await editor.leave(folder);
      onLeft();
      if (isIdle) await editor.reload();
    },
  };
}
