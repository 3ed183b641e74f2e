import { runSmoke } from "playproof";
import { expect, test } from "vitest";

const checks = ["save-load", "spawn-and-save", "load-corrupted", "old-saves", "determinism", "wiring", "playability"];

// playproof.json says how each is played.
test.for(checks)("%s", { timeout: 300_000 }, async (check) => {
  expect(await runSmoke(check, { project: `${import.meta.dirname}/..` })).toMatchObject({
    outcome: "passed",
    problems: [],
  });
});
