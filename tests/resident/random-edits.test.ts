import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runHeadless } from "../support/cli.js";
import { makeProject } from "../support/project.js";
import { EditedGame } from "./edited-game.js";
import { makeUser } from "./resident.js";

const kinds = [
  "body",
  "test",
  "signature",
  "constant",
  "define",
  "file define",
  "property",
  "add",
  "delete",
  "rename",
  "typo",
  "during a compile",
  "same size and time",
];
// A longer search: PLAYPROOF_EDIT_ROUNDS=20 PLAYPROOF_EDIT_SEED=2 npm test -- tests/resident/random-edits
const rounds = Number(process.env.PLAYPROOF_EDIT_ROUNDS ?? 1);
const seed = Number(process.env.PLAYPROOF_EDIT_SEED ?? 1);

const user = makeUser();
const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: rounds * kinds.length * 20 });
const pick = (below) => numbers.pop() % below;
const order = fc
  .sample(fc.noBias(fc.shuffledSubarray(kinds, { minLength: kinds.length })), { seed, numRuns: rounds })
  .flat();

/** All that a report says, but for times and the project's folder. */
const essenceOf = ({ outcome, tests, problems, unchecked }) => ({
  ...{ outcome, problems, unchecked },
  tests: tests.map(({ durationMs, stackTrace, ...test }) => ({
    ...test,
    lines: stackTrace?.match(/\w+\.cs:line \d+/g),
  })),
});
const verdictsOf = ({ tests }) => tests.map(({ id, status }) => `${id} ${status}`);

test("after random edits, a warm run equals a cold one, and --changed chooses each test whose verdict changed", {
  timeout: rounds * 300_000,
}, async () => {
  const game = new EditedGame(pick);
  const [warm, cold] = [makeProject({}), makeProject({})];
  game.writeTo(warm);
  let latest = verdictsOf((await user.run(warm)).report);
  let changes = 0;

  for (const kind of order) {
    if (kind === "during a compile") {
      game.edit("signature");
      game.writeTo(warm);
      const run = user.run(warm);
      await delay(50 + pick(400));
      game.edit("digit");
      game.writeTo(warm);
      latest = verdictsOf((await run).report);
    } else {
      const keepsTimes = kind === "same size and time";
      game.edit(keepsTimes ? "digit" : kind);
      game.writeTo(warm, { keepsTimes });
    }
    game.writeTo(cold);
    rmSync(join(cold, "Library"), { recursive: true, force: true });
    // Every assembly is compiled whole, by a compiler that knows nothing of the earlier edits.
    const expected = runHeadless(cold);

    const chosen = (await user.run(warm, ["--changed", "--list"])).report.tests.map(({ id }) => id);
    const { report } = await user.run(warm);
    expect(essenceOf(report), kind).toEqual(essenceOf((await expected).report));
    expect(report.tests, kind).toHaveLength(kind === "typo" ? 0 : 12);
    if (kind === "typo") continue;
    const changed = verdictsOf(report).filter((verdict) => !latest.includes(verdict));
    expect(chosen, kind).toEqual(expect.arrayContaining(changed.map((verdict) => verdict.split(" ")[0])));
    changes += changed.length;
    latest = verdictsOf(report);
  }
  expect(changes).toBeGreaterThan(order.length / 2);
  expect(user.residents()).toHaveLength(1);
});
