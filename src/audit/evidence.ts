import { inspectProject } from "../headless/inspect.js";
import type { CompileOptions } from "../headless/toolchain.js";
import type { Survey } from "../project/survey.js";
import type { Problem } from "../shared/problem.js";
import { altersValue, callsThatCause, directChanges } from "./code/changes.js";
import { Codebase } from "./code/codebase.js";
import { engineUses } from "./code/engine-use.js";
import { Places } from "./code/places.js";
import type { AuditConfig } from "./config.js";
import { findCore } from "./core.js";
import { findGateway } from "./gateway.js";
import { findHelperUses } from "./helper-uses.js";
import type { Evidence } from "./rule.js";
import { commentMarker } from "./suppress.js";

/** The user's code as the compiler sees it. An error among the problems is one of syntax. */
export async function readCodebase(
  survey: Survey,
  options: CompileOptions,
): Promise<{ codebase: Codebase; problems: Problem[] }> {
  const builds = new Map(survey.definitions.map((each) => [each.assembly.name, each.builds]));
  const { facts, warnings } = await inspectProject(survey.project, { ...options, builds, commentMarker });
  const syntaxErrors = [...facts.values()].flatMap((each) => each.syntaxErrors);
  return { codebase: new Codebase(survey, facts), problems: [...warnings, ...syntaxErrors] };
}

/** What several rules and the measures draw from the code. */
export function deriveEvidence(
  codebase: Codebase,
  config: AuditConfig,
): Pick<Evidence, "places" | "changes" | "engineUses" | "core" | "helperUses" | "gateway"> {
  const places = new Places(codebase);
  const direct = directChanges(codebase, places);
  // A change to a static is found where it is written, and gains nothing from its callers.
  const passedOn = direct.filter((change) => altersValue(change) && /^(this|parameter)$/.test(change.place.root));
  const changes = [...direct, ...callsThatCause(passedOn, codebase, places)];
  const uses = new Map(codebase.scripts.map((script) => [script, engineUses(script, codebase)]));
  const core = findCore(config.core, codebase, (script) => uses.get(script)?.length !== 0);
  const gateway = findGateway(config, codebase, changes, core);
  return { places, changes, engineUses: uses, core, helperUses: findHelperUses(core, codebase), gateway };
}
