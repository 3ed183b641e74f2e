import type { Survey } from "../project/survey.js";
import type { Finding, RuleName, Severity } from "../shared/audit.js";
import type { Change } from "./code/changes.js";
import type { Codebase, Script, Use } from "./code/codebase.js";
import type { Places } from "./code/places.js";
import type { AuditConfig } from "./config.js";
import type { Core } from "./core.js";
import type { Gateway } from "./gateway.js";

/** What the rules are given to judge. */
export interface Evidence {
  survey: Survey;
  config: AuditConfig;
  codebase: Codebase;
  places: Places;
  /** Those made through calls included. */
  changes: Change[];
  /** For each of the game's scripts. */
  engineUses: Map<Script, Use[]>;
  core: Core;
  gateway?: Gateway;
  /** The folder of a built player. */
  build?: string;
  /** Tells the user of something that could not be checked. */
  remark(text: string): void;
}

export type Found = Omit<Finding, "rule" | "source" | "inBaseline">;

export interface Rule {
  name: RuleName;
  /** One line, for lists of rules. */
  finds: string;
  check(evidence: Evidence): Found[];
}

/** A guess at the simulation's folders must not fail a build. */
export function severityIn({ inferred }: Core): Severity {
  return inferred ? "warning" : "error";
}
