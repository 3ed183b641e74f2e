import { describe, expect, test } from "vitest";
import { makeUnity, standInRuns } from "../support/unity-stand-in.js";
import { runBatch } from "./helpers.js";

const tests = [{ name: "Game.Hud.Opens" }, { name: "Game.Hud.Closes(1)", outcome: "failed" }];

describe.runIf(standInRuns)("a batch run", () => {
  test("gives Unity's version and verdicts", async () => {
    const run = await runBatch(makeUnity({ tests }), {
      job: { targets: [{ kind: "name", assembly: "Assembly-CSharp-Editor", name: "Game.Hud" }] },
    });
    expect(run.error).toBeUndefined();
    expect(run.events[0]).toEqual({ type: "version", unityVersion: "6000.0.40f1" });
    expect(run.verdicts).toEqual(["Game.Hud.Opens: passed", "Game.Hud.Closes(1): failed"]);
  });
});
