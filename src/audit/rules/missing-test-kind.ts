import { z } from "zod";
import { readConfig } from "../../project/config.js";
import { holdsTests } from "../code/assemblies.js";
import type { Codebase } from "../code/codebase.js";
import type { Assembly, DeclaredTest } from "../code/model.js";
import type { Evidence, Found, Rule } from "../rule.js";

interface Kind {
  name: string;
  asks: string;
  /** Words in the name of a test or its class. */
  words: RegExp;
  /** The setting of the smoke check that proves the same. */
  smoke?: string;
}

const KINDS: Kind[] = [
  {
    name: "consistency",
    asks: "whether the content is coherent",
    words:
      /consistency|integrity|catalog|content|unique ?ids?|ids? ?are ?unique|no ?cycles?|(data|config|level) ?valid/i,
  },
  {
    name: "persistence",
    asks: "whether a save survives a round trip, and an old one still loads",
    words: /persist|save|round ?trip|migrat/i,
    smoke: "save",
  },
  {
    name: "playability",
    asks: "whether a bot can play a whole game",
    words: /playab|play ?through|auto ?play|solv(ab|es)|winnable|(full|whole) ?(game|run|campaign)|\bbots?\b/i,
    smoke: "playability",
  },
  {
    name: "wiring",
    asks: "whether the screens show the simulation, and clicks reach it",
    words: /wiring|wired|smoke|screen|scene|click|button|\bhud\b|\bui\b/i,
    smoke: "wiring",
  },
];

const WRITES_SAVES =
  /^(UnityEngine\.(PlayerPrefs\.Set|Application\.persistentDataPath)|System\.IO\.File\.(Write|Create|Open))/;

export const missingTestKind: Rule = {
  name: "missing-test-kind",
  finds: "No consistency, persistence, playability or wiring tests",
  check(evidence) {
    const { survey, codebase } = evidence;
    // A package is no game.
    if (survey.project.kind === "package") return [];
    const smoke = readConfig(survey.project.root, "smoke", z.looseObject({}));
    const tests = codebase.assemblies.flatMap((assembly) =>
      assembly.tests.filter((test) => !isIgnored(test, codebase)).map((test) => ({ test, assembly })),
    );
    const saves = codebase.scripts.some(
      ({ role, uses }) => role === "game" && uses.some(({ name }) => WRITES_SAVES.test(name)),
    );
    return KINDS.filter((kind) => kind.name !== "persistence" || saves)
      .filter((kind) => kind.smoke === undefined || smoke[kind.smoke] === undefined)
      .filter((kind) => !tests.some(({ test, assembly }) => isOfKind(kind, test, assembly, codebase)))
      .map((kind) => describe(kind, tests.length > 0, evidence));
  },
};

function isIgnored({ file, line }: DeclaredTest, codebase: Codebase): boolean {
  const method = codebase.memberAt(file, line);
  return method !== undefined && [...method.attributes, ...method.type.attributes].includes("Ignore");
}

function isOfKind({ name, words }: Kind, test: DeclaredTest, { assembly }: Assembly, codebase: Codebase): boolean {
  if ([...test.categories, test.className].some((each) => each.toLowerCase().includes(name))) return true;
  const calls = codebase.memberAt(test.file, test.line)?.effects ?? [];
  if (name === "consistency" && calls.some(({ target }) => target.startsWith("Playproof.ContentAssert."))) return true;
  // Edit Mode has no screen.
  if (name === "wiring" && assembly.editorOnly) return false;
  return words.test(`${test.className} ${test.method}`.replace(/([a-z])([A-Z])|_/g, "$1 $2"));
}

function describe({ name, asks }: Kind, hasTests: boolean, { codebase }: Evidence): Found {
  const homes = codebase.assemblies.filter(holdsTests);
  const home = homes.find(({ role }) => role === (name === "wiring" ? "play-tests" : "edit-tests")) ?? homes[0];
  const category = `[Category("${name.replace(/^./, (letter) => letter.toUpperCase())}")]`;
  return {
    severity: "warning",
    file: home?.file ?? "ProjectSettings/ProjectVersion.txt",
    line: 1,
    subject: name,
    message: hasTests
      ? `There seem to be no ${name} tests, which ask ${asks}. This is a guess from the tests' names.`
      : `There are no ${name} tests, which ask ${asks}.`,
    hint: hasTests
      ? `Write one, or mark those that you have with ${category}.`
      : "Fill in the starters that playproof init --tests adds.",
  };
}
