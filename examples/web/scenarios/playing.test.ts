import { scenarios } from "playproof/vitest";
import { expect } from "vitest";
import type { Exposed } from "../src/exposed";

// With `Exposed`, a wrong command, key or predicate does not compile.
const test = scenarios<Exposed>({ project: `${import.meta.dirname}/..` });

test("a player plants, saves, comes back and harvests", async ({ game }) => {
  await expect(game.click("Continue")).rejects.toThrow("It is disabled.");
  await game.cmd("new 7", { until: "scene_loaded:field" });
  await game.click("plant-pear");
  await game.press("Space");
  await game.click("Save");
  const saved = await game.state("world");
  expect(saved).toMatchObject({ day: 2, coins: 18 });

  await game.restart();
  await game.click("Continue");
  expect(await game.state("world")).toEqual(saved);
  await game.step({ until: "ripe" });
  await game.click("Harvest");
  expect(await game.state("world.coins")).toBeGreaterThan(saved.coins);
});
