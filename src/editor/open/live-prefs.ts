import type { PrefValue, Readiness } from "../../protocol/editor.js";
import type { LivePrefs, Pref } from "../editor.js";
import type { EditorLink } from "./link.js";
import { Phase } from "./phase.js";
import { refuseObstacle } from "./readiness.js";

/** A short --editor-timeout does not cut this, since saves depend on it. */
const LIMIT_MS = 30_000;

export function livePrefsOf(editor: EditorLink, root: string): LivePrefs {
  // Closing the connection withdraws a request that waits, so a late one cannot undo what was played since.
  const ask = async <Result>(goal: string, send: (link: EditorLink, phase: Phase) => Promise<Result>) => {
    const link = editor.another();
    return send(link, new Phase(goal, LIMIT_MS, { includesReloads: true })).finally(() => link.close());
  };
  return {
    async flush() {
      await ask("save its PlayerPrefs", (link, phase) => link.call("flush-prefs", {}, phase));
    },
    async replace(prefs) {
      const params = { prefs: prefs.map(prefValueOf) };
      const answer: Readiness = await ask("restore PlayerPrefs", (link, phase) =>
        link.call("replace-prefs", params, phase),
      );
      refuseObstacle(answer, root);
    },
  };
}

function prefValueOf(pref: Pref): PrefValue {
  const { key, type } = pref;
  if (pref.type === "string") return { key, type, text: pref.value };
  return { key, type, bits: type === "int" ? pref.value : new Int32Array(Float32Array.of(pref.value).buffer)[0] };
}
