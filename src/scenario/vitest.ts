import { test, vi } from "vitest";
import type { Game, GameOptions } from "../game/game.js";
import { Scenario } from "./scenario.js";

/** A first start compiles the project or enters Play Mode, which Vitest's own 5 s would cut off. */
const TEST_TIMEOUT_MS = 300_000;

export interface ScenarioFixtures {
  /** Ready, with no saved data but what this scenario makes. */
  game: Game;
  /** Starts another game for this scenario. */
  launch(options?: GameOptions): Promise<Game>;
}

export interface FixtureOptions extends GameOptions {
  /** One `game` serves every test of the file, until one fails. Its tests then depend on each other. */
  shared?: boolean;
  testTimeoutMs?: number;
}

/** Vitest's `test`, with a fresh game for each. Call it at the top of a test file. */
export function scenarios({ shared = false, testTimeoutMs = TEST_TIMEOUT_MS, ...options }: FixtureOptions = {}) {
  vi.setConfig({ testTimeout: testTimeoutMs, hookTimeout: testTimeoutMs });
  let common: { run: Scenario; game: Promise<Game> } | undefined;
  if (shared) test.afterAll(() => common?.run.pass(), testTimeoutMs);

  return test.extend<ScenarioFixtures & { run: Scenario }>({
    async run({ task }, use) {
      const run = new Scenario({ ...options, name: task.name });
      await use(run);
      await conclude(run, task.result?.errors?.[0], () => run.pass());
    },

    launch: ({ run }, use) => use((more) => run.launch(more)),

    async game({ run, task, annotate }, use) {
      if (shared && !common) {
        const lasting = new Scenario({ ...options, name: task.suite?.name || task.file.name });
        common = { run: lasting, game: lasting.launch() };
      }
      const held = common;
      const end = (failure: unknown, pass: () => Promise<void>) =>
        held &&
        conclude(held.run, failure, pass).finally(() => {
          if (failure || held.run.evidence) common = undefined;
        });
      const game = await (held?.game ?? run.launch()).catch(async (error: unknown) => {
        await end(error, async () => {});
        throw error;
      });
      for (const caveat of game.caveats) await annotate(caveat);
      await use(game);
      await end(task.result?.errors?.[0], async () => {
        try {
          game.requireNoErrors();
        } catch (error) {
          await held?.run.fail(error);
          throw error;
        }
      });
    },
  });
}

/** @param failure As Vitest has recorded it. Its message gains the path of the evidence. */
async function conclude(run: Scenario, failure: unknown, pass: () => Promise<void>): Promise<void> {
  const withRemarks = (error: unknown) =>
    Object.assign(error as Error, { message: [(error as Error).message, ...run.remarks].join("\n") });
  if (failure) {
    await run.fail(failure);
    withRemarks(failure);
    return;
  }
  await pass().catch((error: unknown) => {
    throw withRemarks(error);
  });
  for (const remark of run.remarks) process.emitWarning(remark);
}
