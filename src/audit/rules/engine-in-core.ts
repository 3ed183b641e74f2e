import { isUnder, lastName } from "../code/names.js";
import { type Rule, severityIn } from "../rule.js";

const HINTS: [type: RegExp, hint: string][] = [
  [/^Mathf$/, "Use System.Math or System.MathF."],
  [
    /^(Vector[234](Int)?|Quaternion|Rect(Int)?|Bounds(Int)?|Color(32)?)$/,
    "Use a small struct of your own, or allow this type with audit.allowInCore.",
  ],
  [/^Debug$/, "Return what happened, or raise an event, and let the caller log it."],
  [/^(Time|Random)$/, "Pass the value in from the caller."],
  [
    /^(JsonUtility|PlayerPrefs|Application|Resources)$/,
    "Load and save outside the simulation, and hand it plain data.",
  ],
  [/^SerializeField$|Attribute$/, "Keep the Inspector's data in a class outside the simulation, and copy it in."],
];

export const engineInCore: Rule = {
  name: "engine-in-core",
  finds: "Engine use in the simulation's folders",
  check: ({ core, engineUses, config, codebase }) =>
    [...core.scripts].flatMap((script) =>
      (engineUses.get(script) ?? [])
        .filter(
          ({ name }) => !config.allowInCore.some((allowed) => isUnder(name, allowed) || lastName(name) === allowed),
        )
        .map(({ kind, name, line }) => ({
          severity: severityIn(core),
          file: script.path,
          line,
          subject: name,
          message: `The simulation ${kind === "import" ? "imports" : "uses"} ${name}${codebase.isEngineObject(name) ? ", which is an engine object" : ""}.`,
          hint:
            HINTS.find(([type]) => type.test(lastName(name)))?.[1] ??
            "Move this code out of the simulation, and let it read the state and call the gateway from there.",
        })),
    ),
};
