import { placeInAsmdef } from "../asmdef-line.js";
import { holdsTests } from "../code/assemblies.js";
import { isTestFramework, releaseUses } from "../code/scripts.js";
import type { Found, Rule } from "../rule.js";

export const testAsmdef: Rule = {
  name: "test-asmdef",
  finds: "A test assembly that can reach a player build, or that is auto-referenced",
  check: ({ survey, codebase }) =>
    codebase.assemblies.filter(holdsTests).flatMap((assembly) => {
      const { name, asmdef, ships, scripts } = assembly;
      const found: Found[] = [];
      if (ships) {
        // Its scripts may all be inside an #if.
        const hasTests = scripts.flatMap(releaseUses).some((use) => isTestFramework(use.name));
        found.push({
          ...placeInAsmdef(survey, assembly, "defineConstraints"),
          severity: hasTests ? "error" : "warning",
          subject: "defineConstraints",
          message: `The test assembly ${name} is compiled for release players too.`,
          hint: 'Add "defineConstraints": ["UNITY_INCLUDE_TESTS"].',
        });
      }
      if (asmdef.autoReferenced) {
        found.push({
          ...placeInAsmdef(survey, assembly, "autoReferenced"),
          severity: "warning",
          subject: "autoReferenced",
          message: `The test assembly ${name} is auto-referenced, so any script that has no asmdef can come to depend on it.`,
          hint: 'Set "autoReferenced": false.',
        });
      }
      return found;
    }),
};
