import { expect, test } from "vitest";
import type { Game } from "../game/game.js";

export function describeScreen(probe: () => Game, hasScreen: boolean): void {
  if (!hasScreen) {
    test("with no screen, each call that needs one says so", async () => {
      const { attempt } = probe();
      const results = await Promise.all([attempt.click("Play"), attempt.screenshot(), attempt.state("screen")]);
      expect([probe().hasScreen, ...results.map(({ status }) => status)]).toEqual([
        false,
        ...Array(3).fill("needs-screen"),
      ]);
    });
    return;
  }

  test("a screenshot is a PNG with its frame, and leaves the game running", async () => {
    const game = probe();
    const { png, frame } = await game.screenshot();
    expect([png.toString("latin1", 1, 4), frame > 0, await game.state("paused")]).toEqual(["PNG", true, false]);
  });

  test("a click finds its element by name, path or text, and says why a player could not", async () => {
    const game = probe();
    expect(await game.state("screen")).toContainEqual({ Path: "menu/title", Text: "Sheep Farm" });
    await expect(game.click("play")).rejects.toThrow("2 elements match. Give one's path: menu/play, ad/play");
    await expect(game.click("Ad")).rejects.toThrow("It is covered by");
    await expect(game.click("Quit")).rejects.toThrow("These are visible: menu/title");
    for (const target of ["Play", "menu/play"]) {
      await game.cmd("count 0");
      await game.click(target);
      expect(await game.state("counter")).toBe(100);
    }
  });
}
