import { setTimeout as delay } from "node:timers/promises";
import type { EditorOptions, LivePrefs } from "../editor.js";
import { EditorLink, POLL_MS } from "./link.js";
import { livePrefsOf } from "./live-prefs.js";
import { refresh, refuseObstacle, untilReady } from "./readiness.js";

/** Enters and leaves Play Mode in an open Editor. Its connection keeps that Editor ticking. */
export class PlayMode {
  readonly livePrefs: LivePrefs;

  private constructor(
    private readonly link: EditorLink,
    private readonly options: EditorOptions,
  ) {
    this.livePrefs = livePrefsOf(link, options.project.root);
  }

  static async find(options: EditorOptions): Promise<PlayMode | undefined> {
    const link = await EditorLink.find(options);
    return link && new PlayMode(link, options);
  }

  /** Refuses the developer's own Play Mode and unsaved scenes, and has changed scripts compiled. */
  async prepare(): Promise<void> {
    await refresh(this.link, this.options);
  }

  /** @param folder For the game's bridge. It also tells this Play Mode from the developer's. */
  async enter(folder: string): Promise<void> {
    const phase = this.link.phase("enter Play Mode", "compile");
    await untilReady(this.link, phase, this.options.project.root, () => this.link.call("play", { folder }, phase));
  }

  async isPlaying(): Promise<boolean> {
    return (await this.link.call("inspect", {}, this.link.phase("answer", "reload"))).state === "playing";
  }

  /** False if it had ended, and the developer is now using the Editor. */
  async leave(folder: string): Promise<boolean> {
    const phase = this.link.phase("leave Play Mode", "answer");
    while ((await this.link.call("stop-play", { folder }, phase)).state === "ready") {
      if ((await this.link.call("inspect", {}, phase)).state !== "playing") return true;
      await this.link.check(phase);
      await delay(POLL_MS);
    }
    return false;
  }

  /** Leaving Play Mode reloads nothing, and entering it may not, so statics and threads would live on. */
  reload(): Promise<void> {
    return forceReload(this.link, this.options.project.root);
  }

  get isAlive(): boolean {
    return this.link.isAlive;
  }

  close(): void {
    this.link.close();
  }
}

export async function forceReload(link: EditorLink, root: string): Promise<void> {
  const phase = link.phase("reload", "reload");
  const { loads } = await link.status(phase);
  refuseObstacle(await link.call("reload", { loads }, phase), root);
  while ((await link.status(phase)).loads <= loads) {
    await link.check(phase);
    await delay(POLL_MS);
  }
}
