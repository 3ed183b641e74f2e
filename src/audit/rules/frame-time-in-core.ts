import type { Use } from "../code/model.js";
import { type Rule, severityIn, warnOfHelpers } from "../rule.js";

const HINT = "Advance in a unit that the simulation owns, such as a tick or a day, and let the caller decide when.";

const isClock = ({ kind, name }: Use): boolean => kind === "member" && name.startsWith("UnityEngine.Time.");

export const frameTimeInCore: Rule = {
  name: "frame-time-in-core",
  finds: "Time.deltaTime and the engine's other clocks in the simulation",
  check: ({ core, helperUses }) => [
    ...[...core.scripts].flatMap(({ path, uses }) =>
      uses.filter(isClock).map(({ name, line }) => ({
        severity: severityIn(core),
        file: path,
        line,
        subject: name,
        message: `The simulation uses ${name.replace("UnityEngine.", "")}, so its results depend on the engine's frames.`,
        hint: HINT,
      })),
    ),
    ...warnOfHelpers(
      helperUses.filter(({ use }) => isClock(use)),
      HINT,
    ),
  ],
};
