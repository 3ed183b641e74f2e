import { type Crop, crops } from "./crops";
import { GOAL, LAST_DAY, PLOTS, type World } from "./world";

/** The one gateway to the rules. It knows no screen, clock or storage, and its only luck is its seed. */
export class Orchard {
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  static fromSeed(seed: number): Orchard {
    return new Orchard({ dice: seed >>> 0, day: 1, coins: 25, weather: "sun", plots: Array(PLOTS).fill(null) });
  }

  get world(): Readonly<World> {
    return this.#world;
  }

  get outcome(): "playing" | "won" | "lost" {
    const { coins, day } = this.#world;
    return coins >= GOAL ? "won" : day >= LAST_DAY ? "lost" : "playing";
  }

  canPlant(crop: Crop): boolean {
    return this.outcome === "playing" && this.#world.coins >= crops[crop].cost && this.#world.plots.includes(null);
  }

  canHarvest(): boolean {
    return this.outcome === "playing" && this.#world.plots.some((tree) => tree?.daysLeft === 0);
  }

  plant(crop: Crop): boolean {
    if (!this.canPlant(crop)) return false;
    const { plots } = this.#world;
    plots[plots.indexOf(null)] = { crop, daysLeft: crops[crop].days };
    this.#world.coins -= crops[crop].cost;
    return true;
  }

  /** Sells the fruit of every ripe tree, which then starts over. */
  harvest(): boolean {
    if (!this.canHarvest()) return false;
    for (const tree of this.#world.plots) {
      if (tree?.daysLeft !== 0) continue;
      this.#world.coins += crops[tree.crop].price + this.#roll(3);
      tree.daysLeft = crops[tree.crop].days;
    }
    return true;
  }

  endDay(): void {
    if (this.outcome !== "playing") return;
    const world = this.#world;
    const growth = { sun: 1, rain: 2, frost: 0 }[world.weather];
    for (const tree of world.plots) if (tree) tree.daysLeft = Math.max(0, tree.daysLeft - growth);
    const sky = this.#roll(10);
    world.weather = sky < 6 ? "sun" : sky < 9 ? "rain" : "frost";
    world.day++;
  }

  /** From 0 up to, but not including, `sides`. */
  #roll(sides: number): number {
    this.#world.dice = (Math.imul(this.#world.dice, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#world.dice / 2 ** 32) * sides);
  }
}
