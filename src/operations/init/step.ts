import type { Problem } from "../../shared/problem.js";

/** One thing that a project should have. Planning a step only reads, so that a fault in any file stops them all. */
export interface Step {
  /** Absolute. */
  path: string;
  action: "add" | "update" | "present" | "keep" | "skip";
  detail: string;
  /** What is left for the user to do. */
  warning?: Pick<Problem, "code" | "message" | "hint">;
  /** The files beneath `path`, when it is a folder. */
  files?: string[];
  apply?(): void;
}

/** Gives the step for a place, or none, or one that keeps the place as it is. */
export type Planner = (path: string, plan: (path: string) => Step) => Step[];
