import { describeCycle } from "../../project/link.js";
import { nearest } from "../../shared/nearest.js";
import { placeInAsmdef } from "../asmdef-line.js";
import { holdsTests } from "../code/assemblies.js";
import type { Assembly } from "../code/model.js";
import type { Evidence, Found, Rule } from "../rule.js";

export const assemblyGraph: Rule = {
  name: "assembly-graph",
  finds: "Cycles, missing references, and production code that references tests",
  check(evidence) {
    const { assemblies } = evidence.codebase;
    const tests = new Set(assemblies.filter(holdsTests).map(({ name }) => name));
    return [
      ...evidence.survey.cycles.flatMap((cycle) => inCycle(cycle, evidence)),
      ...assemblies.flatMap((assembly) => [...missing(assembly, evidence), ...onTests(assembly, tests, evidence)]),
    ];
  },
};

function inCycle(cycle: string[], { survey, codebase }: Evidence): Found[] {
  const steps = cycle.map((name, index) => ({
    from: codebase.assemblies.find((each) => each.name === name),
    to: cycle[(index + 1) % cycle.length],
  }));
  // A cycle that lies wholly in cached packages is not the user's to mend.
  const { from, to } = steps.findLast((step) => step.from) ?? {};
  if (!from) return [];
  const written = from.named.find(({ name }) => name === to)?.written;
  const subject = cycle.toSorted().join(" ");
  return [
    { ...placeInAsmdef(survey, from, "references", written), ...describeCycle(cycle), severity: "error", subject },
  ];
}

/** Unity drops such a reference, and some are left in on purpose, for a package that is optional. */
function missing(assembly: Assembly, { survey }: Evidence): Found[] {
  return assembly.missingReferences.map((reference) => {
    const meant = nearest(reference.trim(), survey.assemblyNames);
    return {
      ...placeInAsmdef(survey, assembly, "references", reference),
      severity: "warning",
      subject: reference,
      message: `${assembly.name} references "${reference}", and neither the project nor its packages have that assembly.`,
      hint: meant ? `Did you mean "${meant}"?` : "Remove the reference, or add the package that has it.",
    };
  });
}

function onTests(assembly: Assembly, tests: Set<string>, { survey }: Evidence): Found[] {
  if (holdsTests(assembly)) return [];
  return assembly.named
    .filter(({ name }) => tests.has(name))
    .map(({ name, written }) => ({
      ...placeInAsmdef(survey, assembly, "references", written),
      // An Editor tool breaks no player.
      severity: assembly.ships ? "error" : "warning",
      subject: name,
      message: `${assembly.name} references the test assembly ${name}.`,
      hint: "Remove the reference, and move what it needs out of the tests.",
    }));
}
