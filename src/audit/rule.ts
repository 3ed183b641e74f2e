import type { Survey } from "../project/survey.js";
import type { Finding, RuleName, Severity } from "../shared/audit.js";
import { locationOf } from "../shared/wording.js";
import type { Change } from "./code/changes.js";
import type { Codebase } from "./code/codebase.js";
import type { Script, Use } from "./code/model.js";
import { labelOf } from "./code/names.js";
import type { Places } from "./code/places.js";
import type { AuditConfig } from "./config.js";
import type { Core } from "./core.js";
import type { Gateway } from "./gateway.js";
import type { HelperUse } from "./helper-uses.js";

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
  helperUses: HelperUse[];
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

/** One warning for each helper. It may only log what it reads, so this is no error. */
export function warnOfHelpers(uses: HelperUse[], hint: string): Found[] {
  return [...new Map(uses.toReversed().map((each) => [each.call, each])).values()].map(({ use, holder, call }) => ({
    severity: "warning",
    file: call.script.path,
    line: call.line,
    subject: labelOf(call.helper),
    message: `The simulation calls ${labelOf(call.helper)}, which uses ${use.name} (${locationOf({ file: holder.type.script.path, line: use.line })}).`,
    hint,
  }));
}
