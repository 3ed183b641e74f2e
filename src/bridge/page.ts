import { protocolVersion as version } from "../protocol/game-version.js";
import { Bridge } from "./bridge.js";
import { LAST_WORDS, type Note, type PageMessage, type PageSide, TO_PAGE, TO_PLAYPROOF } from "./page-link.js";
import { pageScreen } from "./page-screen.js";

const FRAMES_UNTOLD = 15;

/** Undefined, with nothing changed, unless Playproof opened this page. */
export function startInPage(): Bridge | undefined {
  const send: ((json: string) => void) | undefined = Reflect.get(globalThis, TO_PLAYPROOF);
  if (!send || globalThis.top !== globalThis.self) return undefined;
  const tell = (message: PageMessage) => send(JSON.stringify(message));
  const scripts = new Map<number, (error?: string) => void>();
  let lastScript = 0;

  const bridge: Bridge = new Bridge({
    screen: pageScreen,
    note: (type, message, stackTrace) => tell({ kind: "note", type, message, stackTrace, frame: bridge.clock.frame }),
    onExposed: () => tell({ kind: "exposed", version, frame: bridge.clock.frame }),
    runInConsole: (script) =>
      new Promise((resolve, reject) => {
        scripts.set(++lastScript, (error) => (error === undefined ? resolve(undefined) : reject(new Error(error))));
        tell({ kind: "script", id: lastScript, script, frame: bridge.clock.frame });
      }),
  });

  const side: PageSide = {
    request: async (method, params) => JSON.stringify(await Reflect.get(bridge.handlers, method)(params)),
    onScriptEnded(id, error) {
      scripts.get(id)?.(error);
      scripts.delete(id);
    },
  };
  Reflect.set(globalThis, TO_PAGE, side);

  // Playproof hears logs from the browser itself, which knows no frames, and cannot ask a page that hangs.
  let toldFrame = 0;
  const tellFrame = () => {
    if (toldFrame === bridge.clock.frame) return;
    toldFrame = bridge.clock.frame;
    tell({ kind: "frame", frame: toldFrame });
  };
  bridge.logs.listen(tellFrame);
  addEventListener("error", ({ error, message }) => bridge.logs.tell("Exception", [error ?? message]));
  addEventListener("unhandledrejection", ({ reason }) => bridge.logs.tell("Exception", [reason]));
  addEventListener("pagehide", () => bridge.logs.listen(keepLastWord), { capture: true });
  const onFrame = () => {
    requestAnimationFrame(onFrame);
    bridge.onFrame();
    if (bridge.clock.frame - toldFrame >= FRAMES_UNTOLD) tellFrame();
  };
  requestAnimationFrame(onFrame);
  tell({ kind: "loaded", version, frame: 0 });
  return bridge;
}

function keepLastWord(type: Note["type"], message: string, stackTrace?: string): void {
  const earlier: Note[] = JSON.parse(sessionStorage.getItem(LAST_WORDS) ?? "[]");
  sessionStorage.setItem(LAST_WORDS, JSON.stringify([...earlier, { type, message, stackTrace }]));
}
