import { setTimeout as delay } from "node:timers/promises";
import { attemptInTurn, type Check } from "../../shared/checkup.js";
import { PlayproofError } from "../../shared/problem.js";
import { plural } from "../../shared/wording.js";
import type { EditorOptions } from "../editor.js";
import { EditorLink, POLL_MS } from "./link.js";
import { forceReload } from "./play-mode.js";
import { refuseObstacle } from "./readiness.js";

const FRAMES = 10;

type Step = (link: EditorLink, root: string) => Promise<string>;

const steps: Record<string, Step> = {
  async "Editor connection"(link) {
    return `Unity ${(await link.status(link.phase("answer", "answer"))).unityVersion}`;
  },

  async "Editor main thread"(link, root) {
    const phase = link.phase(`advance ${FRAMES} frames`, "answer");
    const first = await link.status(phase);
    const readiness = await link.call("inspect", {}, phase);
    // Nothing below minds unsaved scenes, but a reload would disturb play or a run, and compile errors prevent it.
    if (readiness.state !== "dirty-scenes" && readiness.state !== "unsupported") refuseObstacle(readiness, root);
    while ((await link.status(phase)).editorFrames < first.editorFrames + FRAMES) {
      await link.check(phase);
      await delay(POLL_MS);
    }
    return "it advances";
  },

  async "Editor internals"(link) {
    const { missing, canCancel } = await link.call("internals", {}, link.phase("answer", "answer"));
    if (missing.length === 0) return `all found; this test framework ${canCancel ? "can" : "cannot"} cancel a run`;
    throw new PlayproofError("broken", {
      code: "editor-unsupported",
      message: `This version of Unity lacks ${missing.join(", ")}.`,
      hint: "Update Playproof. Until then, close the Editor so that batch mode is used.",
    });
  },

  async "Editor test list"(link) {
    const phase = link.phase("list its tests", "compile");
    const edit = await link.call("list-tests", { mode: "edit" }, phase);
    const play = await link.call("list-tests", { mode: "play" }, phase);
    return `${plural(edit.count, "Edit Mode test")} and ${plural(play.count, "Play Mode test")}`;
  },

  // The link fails if the session's id, which lives in SessionState, is another afterwards.
  async "Editor domain reload"(link, root) {
    await forceReload(link, root);
    return "reconnected, with SessionState intact";
  },
};

/** Tries the package in the open Editor, if there is one. It runs no test and saves nothing. */
export async function checkOpenEditor(options: EditorOptions): Promise<Check[] | undefined> {
  const link = await EditorLink.find(options);
  if (!link) return undefined;
  const probes = Object.entries(steps).map(([name, step]) => {
    const probe = () => {
      options.onProgress(`Checking: ${name}`);
      return step(link, options.project.root);
    };
    return [name, probe] as const;
  });
  const checks = await attemptInTurn(probes).finally(() => link.close());
  options.signal.throwIfAborted();
  return checks;
}
