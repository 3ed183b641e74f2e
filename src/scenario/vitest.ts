import { test, vi } from "vitest";
import type { Exposure } from "../bridge/exposure.js";
import type { Game, GameOptions, TypedGame } from "../game/game.js";
import { Scenario } from "./scenario.js";

/** A first start compiles the project or enters Play Mode, which Vitest's own 5 s would cut off. */
const TEST_TIMEOUT_MS = 300_000;

type GameOf<Exposed extends Exposure> = [Exposed] extends [never] ? Game : TypedGame<Exposed>;

export interface ScenarioFixtures<Exposed extends Exposure = never> {
  /** Ready, with no saved data but what this scenario makes. */
  game: GameOf<Exposed>;
  /** Starts another game for this scenario. */
  launch(options?: GameOptions): Promise<GameOf<Exposed>>;
}

export interface FixtureOptions extends GameOptions {
  /** One `game` serves every test of the file, until one fails. Its tests then depend on each other. */
  shared?: boolean;
  testTimeoutMs?: number;
}

/**
 * Vitest's `test`, with a fresh game for each. Call it at the top of a test file.
 * @template Exposed For a TypeScript game: the type of what `expose` returned. A wrong name is then a compile error.
 */
export function scenarios<Exposed extends Exposure = never>({
  shared = false,
  testTimeoutMs = TEST_TIMEOUT_MS,
  ...options
}: FixtureOptions = {}) {
  vi.setConfig({ testTimeout: testTimeoutMs, hookTimeout: testTimeoutMs });
  let lasting: { run: Scenario; game: Promise<Game> } | undefined;
  if (shared) test.afterAll(() => lasting && conclude(lasting.run, undefined), testTimeoutMs);

  /** The file's game, until the test is over. After a failure, the next test gets a new one. */
  async function borrow(name: string, use: (game: Game) => Promise<void>, failureOf: () => unknown): Promise<void> {
    const run = lasting?.run ?? new Scenario({ ...options, name });
    lasting ??= { run, game: run.launch() };
    let fault: unknown;
    try {
      const game = await lasting.game;
      await use(game);
      if (!failureOf()) return game.requireNoErrors();
    } catch (error) {
      fault = error;
    }
    lasting = undefined;
    await conclude(run, fault ?? failureOf());
    if (fault) throw fault;
  }

  return test.extend<ScenarioFixtures<Exposed> & { run: Scenario }>({
    async run({ task }, use) {
      const run = new Scenario({ ...options, name: task.name });
      await use(run);
      await conclude(run, task.result?.errors?.[0]);
    },

    launch: ({ run }, use) => use((more) => run.launch(more) as Promise<GameOf<Exposed>>),

    async game({ run, task, annotate }, use) {
      const present = async (game: Game) => {
        for (const caveat of game.caveats) await annotate(caveat);
        await use(game as GameOf<Exposed>);
      };
      await (shared ? borrow(task.name, present, () => task.result?.errors?.[0]) : present(await run.launch()));
    },
  });
}

async function conclude(run: Scenario, failure: unknown): Promise<void> {
  if (failure) {
    await run.fail(failure);
    run.annotate(failure);
    return;
  }
  await run.pass().catch((error: unknown) => Promise.reject(run.annotate(error)));
  run.warn();
}
