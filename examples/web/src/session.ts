import { Orchard } from "./core/orchard";
import { readSave, writeSave } from "./saves";

/** The game in progress. The screens and Playproof both go through it. */
export class Session {
  #orchard?: Orchard;

  /** @param onBegun Shows the field. */
  constructor(private readonly onBegun: () => void) {}

  get orchard(): Orchard {
    if (!this.#orchard) throw new Error("No game has begun.");
    return this.#orchard;
  }

  begin(seed: number): void {
    this.#orchard = Orchard.fromSeed(seed);
    this.onBegun();
  }

  save(): void {
    writeSave(this.orchard.world);
  }

  /** False leaves everything as it was. */
  load(): boolean {
    const world = readSave();
    if (!world) return false;
    this.#orchard = new Orchard(world);
    this.onBegun();
    return true;
  }
}
