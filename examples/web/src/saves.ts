import { saveFinished } from "playproof/bridge";
import { crops } from "./core/crops";
import { PLOTS, type World, weathers } from "./core/world";

const KEY = "orchard";
const VERSION = 2;

export function hasSave(): boolean {
  return localStorage.getItem(KEY) !== null;
}

export function writeSave(world: World): void {
  // What is left of a damaged save may be all that a player has.
  if (hasSave() && !readSave()) localStorage.setItem(`${KEY}.damaged`, localStorage.getItem(KEY) ?? "");
  localStorage.setItem(KEY, JSON.stringify({ version: VERSION, world }));
  saveFinished();
}

/** Undefined if there is none, or it is damaged. */
export function readSave(): World | undefined {
  try {
    const { version, world } = JSON.parse(localStorage.getItem(KEY) ?? "");
    // Version 1 had no weather, and called coins gold.
    const { gold, ...rest } = world;
    const current = version === 1 ? { ...rest, coins: gold, weather: "sun" } : world;
    return (version === 1 || version === VERSION) && isWorld(current) ? current : undefined;
  } catch {
    return undefined;
  }
}

function isWorld({ dice, day, coins, weather, plots }: World): boolean {
  const isCount = (value: number) => Number.isInteger(value) && value >= 0;
  return (
    [dice, day, coins].every(isCount) &&
    weathers.includes(weather) &&
    plots.length === PLOTS &&
    plots.every((tree) => tree === null || (Object.hasOwn(crops, tree.crop) && isCount(tree.daysLeft)))
  );
}
