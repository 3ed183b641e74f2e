import { Game, type GameOptions } from "../game/game.js";
import { toFailure } from "../shared/failure.js";
import { PlayproofError, type Problem } from "../shared/problem.js";
import { isError } from "../shared/report.js";
import type { Screenshot, SmokeReport } from "../shared/smoke.js";
import { describeProblem } from "../shared/wording.js";
import { keepEvidence, keepScreen } from "./evidence.js";

export interface ScenarioOptions extends GameOptions {
  /** For the folder of a failure. */
  name?: string;
}

/** The games of one scenario, from its start to its verdict. */
export class Scenario {
  /** What became of the developer's own saves. */
  readonly problems: Problem[] = [];
  /** The folder that explains its failure. */
  evidence?: string;
  screenshots: Screenshot[] = [];
  /** The calls into its first game up to the verdict, without those that gather the evidence. */
  calls: Pick<SmokeReport, "timeline" | "timelineDropped"> = { timeline: [] };
  private readonly games: Game[] = [];

  constructor(private readonly options: ScenarioOptions = {}) {}

  /** Starts a game with saved data of its own. The scenario ends it. */
  async launch(options: GameOptions = {}): Promise<Game> {
    const game = await this.open(options);
    await game.start();
    return game;
  }

  async open(options: GameOptions = {}): Promise<Game> {
    const game = await Game.open({ ...this.options, ...options, onProblem: (problem) => this.problems.push(problem) });
    this.games.push(game);
    return game;
  }

  /** Keeps a picture of the game's screen, if it gives one. */
  async photograph(game: Game): Promise<void> {
    try {
      this.screenshots = await keepScreen(this.options.name ?? "scenario", game);
    } catch (error) {
      this.noteLostEvidence(error);
    }
  }

  /** After all went well. It still throws for a crash that was caught, an error log, a bad quit, or saves that could not be given back. */
  async pass(): Promise<void> {
    try {
      for (const { fault } of this.games) if (fault) throw fault;
      for (const game of this.games) game.requireNoErrors();
      for (const game of this.games) await game.stop();
      for (const game of this.games) game.requireNoErrors();
    } catch (error) {
      await this.fail(error);
      throw error;
    }
    this.noteCalls();
    await this.close({ keepSandbox: false });
    const [error, ...more] = this.problems.filter(isError);
    if (error) throw new PlayproofError("broken", error, ...more);
  }

  /** Keeps the evidence and the saves, and ends the games. It never hides the failure behind one of its own. */
  async fail(failure: unknown): Promise<void> {
    this.noteCalls();
    const [first, ...others] = this.games.filter((game) => game.attempt.timeline.length > 0);
    const isWorthKeeping = first !== undefined && !this.options.signal?.aborted;
    if (isWorthKeeping) {
      try {
        const kept = await keepEvidence(this.options.name ?? "scenario", failure, [first, ...others]);
        this.evidence = kept.folder;
        if (kept.screenshots.length > 0) this.screenshots = kept.screenshots;
      } catch (error) {
        this.noteLostEvidence(error);
      }
    }
    await this.close({ keepSandbox: isWorthKeeping }).catch((error: unknown) =>
      this.problems.push(...toFailure(error).problems),
    );
  }

  /** For a caller with no report of its own: the error gains the path of the evidence, and what became of the saves. */
  annotate<Failure>(failure: Failure): Failure {
    const remarks = [...this.problems.map(describeProblem), ...(this.evidence ? [`Evidence: ${this.evidence}`] : [])];
    const { message, stack } = Object(failure);
    if (typeof message !== "string") return failure;
    const longer = [message, ...remarks].join("\n");
    return Object.assign(failure as Failure & object, {
      message: longer,
      stack: stack?.replace(message, () => longer),
    });
  }

  /** The same after a pass. */
  warn(): void {
    for (const problem of this.problems) process.emitWarning(describeProblem(problem));
  }

  private noteCalls(): void {
    const { timeline = [], dropped } = this.games[0]?.attempt ?? {};
    this.calls = { timeline: [...timeline], timelineDropped: dropped || undefined };
  }

  private noteLostEvidence(error: unknown): void {
    this.problems.push({ code: "evidence-lost", severity: "warning", message: toFailure(error).message });
  }

  private async close(options: { keepSandbox: boolean }): Promise<void> {
    const results = await Promise.allSettled(this.games.map((game) => game.close(options)));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }
}

/**
 * Runs `play` on a fresh game, with no test runner. `launch` starts further games. A failure is thrown again with the
 * path of its evidence, and is never retried.
 */
export async function scenario<Result>(
  options: ScenarioOptions,
  play: (game: Game, launch: (options?: GameOptions) => Promise<Game>) => Promise<Result>,
): Promise<Result> {
  const run = new Scenario(options);
  try {
    const result = await run
      .launch()
      .then((game) => play(game, (more) => run.launch(more)))
      .catch(async (error: unknown) => {
        await run.fail(error);
        throw error;
      });
    await run.pass();
    run.warn();
    return result;
  } catch (error) {
    throw run.annotate(error);
  }
}
