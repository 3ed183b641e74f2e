import type { Crop } from "./crops";

export const PLOTS = 6;
export const LAST_DAY = 30;
export const GOAL = 120;

export const weathers = ["sun", "rain", "frost"] as const;

export interface Tree {
  crop: Crop;
  /** At 0 it bears fruit. */
  daysLeft: number;
}

/** All that a save must hold. */
export interface World {
  /** The position of the random generator. */
  dice: number;
  day: number;
  coins: number;
  weather: (typeof weathers)[number];
  plots: (Tree | null)[];
}
