import { realpathSync } from "node:fs";
import { resolve, sep } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Log, Pref } from "../protocol/game.js";
import { usageError } from "../shared/failure.js";
import { orUndefined } from "../shared/or-undefined.js";
import { PlayproofError } from "../shared/problem.js";
import { someOf } from "../shared/wording.js";
import { Calls } from "./calls.js";
import { GameFailure } from "./failure.js";
import type { Host, HostOptions } from "./hosts/host.js";
import { Life } from "./life.js";
import { requireOk } from "./require-ok.js";
import { changesBetween, fromPrefs, prefChanges, readFiles, type SavedData, writeFiles } from "./saved-data.js";

const QUIT_MS = 15_000;
/** How long the saves are watched when something of the game has outlived it. */
const AFTERLIFE_MS = 1000;

/** A game's lives, one after another, and the saved data that they share. */
export class Session {
  readonly calls: Calls;
  /** Of the latest life. */
  facts = { hasScreen: false, definesReady: false, saveFolder: "" };
  private life?: Life;
  private readonly pastErrors: Log[] = [];
  /** Only a running game can reach its PlayerPrefs. These are as last seen, with what the next start must change. */
  private prefs: SavedData = new Map();
  private stagedPrefs: Pref[] = [];
  private arePrefsCurrent = false;

  constructor(
    readonly host: Host,
    private readonly options: HostOptions,
  ) {
    this.calls = new Calls(() => this.running, options.config.timeoutMs);
  }

  get isRunning(): boolean {
    return this.life !== undefined;
  }

  get fault(): GameFailure | undefined {
    return this.life?.fault;
  }

  get running(): Life {
    if (this.life) return this.life;
    throw usageError("The game is not running.", "Start it first.");
  }

  /** Resolves when the game is ready. If it throws, the game may still run, for a look at its screen and logs. */
  async start(): Promise<void> {
    if (this.life) throw usageError("The game is already running.", "Restart it, or stop it first.");
    const { config, sandbox, signal, onProgress } = this.options;
    signal.throwIfAborted();
    onProgress("Starting the game");
    this.calls.note({ call: "start", status: "ok", elapsedMs: 0 });
    this.life = new Life(signal, this.options.onEnded);
    await this.life.begin(
      this.host,
      { sandbox, prefKeys: config.prefs, prefs: this.stagedPrefs },
      config.startTimeoutMs,
    );
    this.stagedPrefs = [];
    const { faults, hasScreen, definesReady, saveFolder } = await this.calls.describe(config.startTimeoutMs);
    this.requireSafe(saveFolder);
    this.facts = { hasScreen, definesReady, saveFolder };
    if (faults.length > 0) throw preconditionsFailed(faults, "Correct how those are exposed.");
    requireOk(await this.calls.boot(config.startTimeoutMs));
    requireOk(await this.calls.wait(config.ready, { timeoutMs: config.startTimeoutMs }));
    const unmet = await Promise.all(config.preconditions.map((each) => this.calls.wait(each, { timeoutMs: 0 })));
    const reasons = unmet.flatMap(({ failReason }) => failReason ?? []);
    if (reasons.length > 0) throw preconditionsFailed(reasons, "They are game.preconditions in playproof.json.");
  }

  /** Quits as a player would. Nothing of the game runs afterwards, even if this throws. */
  async stop(): Promise<void> {
    const { life } = this;
    if (!life) return;
    this.calls.note({ call: "stop", status: "ok", elapsedMs: 0 });
    try {
      await life.quit(Math.min(QUIT_MS, this.options.config.timeoutMs));
      if (life.lastPrefs() && (await life.hasSurvivors())) await this.requireQuiet();
    } finally {
      await this.kill();
    }
  }

  async kill(): Promise<void> {
    const { life } = this;
    if (!life) return;
    this.life = undefined;
    try {
      await life.kill();
    } finally {
      const prefs = life.lastPrefs();
      if (prefs) this.prefs = fromPrefs(prefs);
      this.arePrefsCurrent = prefs !== undefined;
      this.pastErrors.push(...life.errors());
      life.remove();
    }
  }

  /** Of all its lives, oldest first. */
  errors(): Log[] {
    return [...this.pastErrors, ...(this.life?.errors() ?? [])];
  }

  async savedData(): Promise<SavedData> {
    if (this.life) await this.setPrefs([]);
    else if (!this.arePrefsCurrent && this.host.storedPrefs) {
      this.prefs = fromPrefs(await this.host.storedPrefs(this.stagedPrefs));
      [this.stagedPrefs, this.arePrefsCurrent] = [[], true];
    }
    return new Map([...this.files(), ...this.prefs]);
  }

  async replaceSavedData(wanted: SavedData): Promise<void> {
    const current = await this.savedData();
    const changes = prefChanges(current, wanted);
    const file = this.facts.saveFolder ? undefined : [...wanted.keys()].find((name) => name.startsWith("files/"));
    if (file) {
      throw usageError(
        `There is no save folder for ${file}.`,
        "A page has only prefs/<key>.string and prefs/<name>.database. Any other game must have started once.",
      );
    }
    writeFiles(this.facts.saveFolder, wanted, current, "files/");
    if (this.life) return this.setPrefs(changes);
    this.stagedPrefs.push(...changes);
    this.prefs = new Map([...wanted].filter(([name]) => name.startsWith("prefs/")));
  }

  private async setPrefs(entries: Pref[]): Promise<void> {
    const now = await this.running.request("prefs", { entries }, this.options.config.timeoutMs, "give its saved data");
    this.prefs = fromPrefs(now.entries);
  }

  private files(): SavedData {
    return this.facts.saveFolder ? readFiles(this.facts.saveFolder, "files/") : new Map();
  }

  private async requireQuiet(): Promise<void> {
    const atEnd = this.files();
    await delay(AFTERLIFE_MS);
    const changed = changesBetween(atEnd, this.files());
    if (changed.length === 0) return;
    throw new GameFailure({
      code: "writer-outlives-session",
      message: `A writer outlived the game: ${someOf(changed)} changed after it had quit. Playproof has ended that writer.`,
      hint: "Stop background writers when the game quits, and wait for them.",
    });
  }

  private requireSafe(saveFolder: string): void {
    const real = (path: string) => (orUndefined(() => realpathSync.native(path)) ?? resolve(path)) + sep;
    const { safeFolders } = this.host;
    const isSafe = saveFolder
      ? safeFolders.some((folder) => real(saveFolder).startsWith(real(folder)))
      : safeFolders.length === 0;
    if (isSafe || this.options.allowUnprotectedSaves) return;
    throw new PlayproofError("broken", {
      code: "saves-unprotected",
      message: `The game saves in ${saveFolder}, which is neither its sandbox nor backed up.`,
      hint: "A .NET game should save in GameBridge.Sandbox. Or accept the risk with --allow-unprotected-saves (in a tool call, allowUnprotectedSaves).",
    });
  }
}

function preconditionsFailed(reasons: string[], hint: string): PlayproofError {
  const message = `The game cannot be driven:${reasons.map((reason) => `\n  ${reason}`).join("")}`;
  return new PlayproofError("usage", { code: "precondition-failed", message, hint });
}
