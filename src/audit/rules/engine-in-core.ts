import { someOf } from "../../shared/wording.js";
import { isInDoubt } from "../code/engine-use.js";
import type { Script, Use } from "../code/model.js";
import { isUnder, lastName } from "../code/names.js";
import { type Found, type Rule, severityIn, warnOfHelpers } from "../rule.js";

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
  check({ core, engineUses, helperUses, config, codebase, remark }) {
    const idle = new Set(config.allowInCore);
    const isForbidden = ({ name }: Use): boolean => {
      const allowing = config.allowInCore.filter((allowed) => isUnder(name, allowed) || lastName(name) === allowed);
      for (const each of allowing) idle.delete(each);
      return allowing.length === 0;
    };
    const describe = (use: Use, script: Script): Found => {
      const { kind, name, line } = use;
      const isSure = !isInDoubt(use, script);
      const deed = kind !== "import" ? "uses" : isSure ? "imports" : "imports, and may use,";
      return {
        severity: isSure ? severityIn(core) : "warning",
        file: script.path,
        line,
        subject: name,
        message: `The simulation ${deed} ${name}${codebase.isEngineObject(name) ? ", which is an engine object" : ""}.`,
        hint:
          HINTS.find(([type]) => type.test(lastName(name)))?.[1] ??
          "Move this code out of the simulation, and let it read the state and call the gateway from there.",
      };
    };
    const direct = [...core.scripts].flatMap((script) =>
      (engineUses.get(script) ?? []).filter(isForbidden).map((use) => describe(use, script)),
    );
    const indirect = helperUses.filter(
      ({ use, holder }) => engineUses.get(holder.type.script)?.includes(use) && isForbidden(use),
    );
    if (idle.size > 0) remark(`audit.allowInCore names ${someOf([...idle])}, which the simulation does not use.`);
    return [...direct, ...warnOfHelpers(indirect, "Put the helper behind an interface, and pass it in.")];
  },
};
