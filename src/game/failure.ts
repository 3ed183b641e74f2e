import { PlayproofError, type Problem } from "../shared/problem.js";
import type { Difference } from "../shared/smoke.js";
import { describeDifference } from "../shared/wording.js";

const DIFFERENCES_SHOWN = 10;

/** The game did something wrong, as opposed to Playproof or whoever set it up. It fails a check or a scenario. */
export class GameFailure extends PlayproofError {
  /** @param replay The steps that lead to it. */
  constructor(
    readonly problem: Problem,
    readonly differences: Difference[] = [],
    readonly replay?: string[],
  ) {
    super("broken", problem);
    this.name = "GameFailure";
    // A test runner shows only the message.
    const details = [...differences.slice(0, DIFFERENCES_SHOWN).map(describeDifference), ...(replay ?? [])];
    this.message = [problem.message, ...details].join("\n  ");
  }

  /** The same, saying which of several things it befell. */
  about(subject: string): GameFailure {
    return new GameFailure(
      { ...this.problem, message: `${subject}: ${this.problem.message}` },
      this.differences,
      this.replay,
    );
  }
}
