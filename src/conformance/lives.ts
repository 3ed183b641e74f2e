import { expect, test } from "vitest";
import type { Game } from "../game/game.js";

export function describeLives(probe: () => Game): void {
  test("a restart keeps only the saved data, which can be replaced meanwhile", async () => {
    const game = probe();
    await game.cmd("count 41");
    await game.cmd("save");
    await game.stop();
    const [[name, content], ...others] = [...(await game.savedData())] as [[string, Buffer]];
    expect([String(content), others]).toEqual(["41", []]);
    await game.replaceSavedData(new Map([[name, Buffer.from("42")]]));
    await game.start();
    expect(await game.state("counter")).toBe(0);
    await game.cmd("load");
    expect(await game.state("counter")).toBe(42);
  });

  test("a game that hangs is named, and its earlier errors are not lost", async () => {
    const game = probe();
    await game.cmd("log Error last");
    await expect(game.cmd("hang", { timeoutMs: 1 })).rejects.toMatchObject({ problem: { code: "game-hung" } });
    await game.kill();
    expect(game.takeErrors()).toMatchObject([{ message: "last" }]);
  });
}
