import type { Problem } from "./problem.js";
import type { Outcome } from "./report.js";
import type { TestStatus } from "./results.js";

/** A test whose headless status is not Unity's. */
export interface Disagreement {
  name: string;
  assembly: string;
  headless: { status: TestStatus; message?: string };
  unity: { status: TestStatus; message?: string };
  /** The baseline leaves it to the Editor, so the headless verdict is never used. */
  pinned: boolean;
  file?: string;
  line?: number;
}

/** What `playproof parity` found. A public format: fields may be added, never renamed or removed. */
export interface ParityReport {
  version: 1;
  outcome: Outcome;
  exitCode: number;
  summary: {
    /** Tests with a verdict from both sides. */
    compared: number;
    disagreed: number;
    /** How many of `disagreed` are pinned. */
    pinned: number;
    /** Tests with a headless verdict and none from Unity. */
    onlyHeadless: number;
    needsEditor: number;
  };
  disagreements: Disagreement[];
  problems: Problem[];
}
