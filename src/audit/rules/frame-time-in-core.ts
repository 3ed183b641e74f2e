import { type Rule, severityIn } from "../rule.js";

export const frameTimeInCore: Rule = {
  name: "frame-time-in-core",
  finds: "Time.deltaTime and the engine's other clocks in the simulation",
  check: ({ core }) =>
    [...core.scripts].flatMap(({ path, uses }) =>
      uses
        .filter(({ kind, name }) => kind === "member" && name.startsWith("UnityEngine.Time."))
        .map(({ name, line }) => ({
          severity: severityIn(core),
          file: path,
          line,
          subject: name,
          message: `The simulation uses ${name.replace("UnityEngine.", "")}, so its results depend on the engine's frames.`,
          hint: "Advance in a unit that the simulation owns, such as a tick or a day, and let the caller decide when.",
        })),
    ),
};
