import type { Entry, Predicate } from "../protocol/game.js";
import { bind } from "./arguments.js";
import { type Catalogue, invoke } from "./catalogue.js";
import { compare } from "./comparison.js";
import type { Logs } from "./logs.js";
import type { Operation, Operations } from "./operations.js";
import { openPath } from "./state-path.js";
import { classOf } from "./values.js";
import { Obstacle } from "./verdict.js";
import { Watch } from "./watches.js";

/** How each is written after its name, and what it means. */
const BUILT_IN = {
  playmode: ["", "The game is running."],
  game_ready: ["", "The game has started, and no async operation is running."],
  scene_loaded: [":<name>", "That scene is loaded."],
  save_finished: [":[baseline]", "save_count is above the baseline, by default its present value."],
  services_ready: [":<scope>", "Every service of that scope is found."],
  async_done: [":<id>", "That command or tracked promise has ended well."],
  log_match: [":<regex>", "The game logs a match from now on."],
} as const;

type BuiltIn = keyof typeof BUILT_IN;

/** Arms predicates: the game's own, comparisons and those that are built in. */
export class Predicates {
  private readonly sceneListeners = new Set<(name: string) => void>();

  private readonly builtIn: Record<BuiltIn, (argument: string, isFresh: boolean) => Watch> = {
    playmode: () => new Watch(() => true),
    game_ready: () => this.gameReady(),
    scene_loaded: (name, isFresh) => this.sceneLoaded(name, isFresh),
    save_finished: (baseline) => this.saveFinished(baseline),
    services_ready: (scope) => this.servicesReady(scope),
    async_done: (id, isFresh) => this.asyncDone(id, isFresh),
    log_match: (pattern) => this.logMatch(pattern),
  };

  constructor(
    private readonly catalogue: Catalogue,
    private readonly operations: Operations,
    private readonly logs: Logs,
    private readonly hasStarted: () => boolean,
  ) {}

  entries(): Entry[] {
    const builtIn = Object.entries(BUILT_IN).filter(([name]) => !this.catalogue.predicates.has(name));
    return [
      ...this.catalogue.entries("predicates"),
      ...builtIn.map(([name, [suffix, description]]) => ({ name, signature: name + suffix, description })),
    ];
  }

  onSceneLoaded(name: string): void {
    for (const hear of this.sceneListeners) hear(name);
  }

  /** @param isFresh It is armed before its cause, so an earlier load or operation does not count. */
  arm(predicate: Predicate, isFresh: boolean): Watch {
    try {
      return this.watchOf(predicate, isFresh);
    } catch (error) {
      if (error instanceof Obstacle) error.ofPredicate = true;
      throw error;
    }
  }

  private watchOf(predicate: Predicate, isFresh: boolean): Watch {
    const { name, argument, relation } = predicate;
    if (relation) {
      const read = openPath(this.catalogue, name);
      return new Watch((watch) => {
        watch.seen = read();
        return compare(watch.seen, predicate);
      });
    }
    const own = this.catalogue.predicates.get(name);
    if (own) {
      const values = bind(name, own, argument === undefined ? [] : [argument]);
      return new Watch((watch) => {
        watch.seen = invoke(this.catalogue.predicates.get(name) ?? own, values) ?? false;
        if (typeof watch.seen === "boolean") return watch.seen;
        throw new Obstacle("invalid", `${name} gave a ${classOf(watch.seen)}, and no boolean.`);
      });
    }
    if (!Object.hasOwn(BUILT_IN, name)) throw new Obstacle("unknown", `There is no predicate "${name}".`);
    const [suffix] = BUILT_IN[name as BuiltIn];
    if (argument === undefined ? suffix.endsWith(">") : suffix === "")
      throw new Obstacle("invalid", `Write it as ${name}${suffix}.`);
    return this.builtIn[name as BuiltIn](argument ?? "", isFresh);
  }

  private gameReady(): Watch {
    return new Watch((watch) => {
      const [running] = this.operations.running;
      watch.seen = running && `${running.name} is running`;
      return !running && this.hasStarted();
    });
  }

  private sceneLoaded(name: string, isFresh: boolean): Watch {
    const scenes = () => this.catalogue.engine.scenes?.() ?? [];
    let isStale = isFresh && scenes().includes(name);
    let hasLoaded = false;
    const hear = (scene: string) => {
      hasLoaded ||= scene === name;
    };
    this.sceneListeners.add(hear);
    const holds = (watch: Watch) => {
      const loaded = scenes();
      watch.seen = loaded.join(", ");
      isStale &&= loaded.includes(name);
      return hasLoaded || (!isStale && loaded.includes(name));
    };
    return new Watch(holds, () => this.sceneListeners.delete(hear));
  }

  private saveFinished(text: string): Watch {
    if (!/^\d*$/.test(text)) throw new Obstacle("invalid", `The baseline "${text}" is no whole number.`);
    const read = openPath(this.catalogue, "save_count");
    const baseline = Number(text || read());
    return new Watch((watch) => {
      watch.seen = read();
      return Number(watch.seen) > baseline;
    });
  }

  private servicesReady(scope: string): Watch {
    return new Watch((watch) => {
      const overview = this.catalogue.serviceOverview();
      watch.seen = JSON.stringify(overview);
      return Object.hasOwn(overview, scope) && !overview[scope]?.some((line) => line.endsWith(" (missing)"));
    });
  }

  private asyncDone(id: string, isFresh: boolean): Watch {
    const before = this.operations.find(id);
    const earlier = isFresh && before?.ending ? before : undefined;
    let operation: Operation | undefined;
    return new Watch((watch) => {
      const found = this.operations.find(id);
      operation ??= found === earlier ? undefined : found;
      watch.seen = operation ? (operation.ending?.outcome ?? "running") : "not started";
      watch.ending = operation?.ending;
      return false;
    });
  }

  private logMatch(pattern: string): Watch {
    let regex: RegExp;
    try {
      regex = new RegExp(pattern);
    } catch (error) {
      throw new Obstacle("invalid", (error as Error).message);
    }
    let [last, hasMatched] = [undefined as string | undefined, false];
    const stopListening = this.logs.listen((_, message) => {
      if (!hasMatched) [last, hasMatched] = [message, regex.test(message)];
    });
    const holds = (watch: Watch) => {
      watch.seen = last;
      return hasMatched;
    };
    return new Watch(holds, stopListening);
  }
}
