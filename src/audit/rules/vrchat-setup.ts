import { checkWorld } from "../../project/vrchat/check.js";
import { isError } from "../../shared/report.js";
import type { Rule } from "../rule.js";

export const vrchatSetup: Rule = {
  name: "vrchat-setup",
  finds: "A VRChat SDK or a setting with which Play Mode tests cannot run",
  check({ survey, codebase, remark }) {
    const { problems = [], unchecked = [] } = checkWorld(survey.project) ?? {};
    if (unchecked.length > 0) remark(`The files of this VRChat world do not tell of: ${unchecked.join(", ")}.`);
    const hasPlayTests = codebase.assemblies.some(({ role, tests }) => role === "play-tests" && tests.length > 0);
    // They harm nothing but Play Mode tests.
    return problems
      .filter((problem) => hasPlayTests || isError(problem))
      .map((problem) => ({
        severity: hasPlayTests && isError(problem) ? "error" : "warning",
        file: problem.file ?? "",
        line: problem.line ?? 1,
        subject: problem.code,
        message: problem.message,
        hint: problem.hint ?? "",
      }));
  },
};
