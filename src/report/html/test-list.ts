import { isFault, notRunLabel, type TestResult } from "../../shared/report.js";
import { clip, locationOf, reasonOf } from "../../shared/wording.js";
import { outputOf } from "../cases.js";
import { duration } from "./format.js";
import { blocksOf, type Facet, type List, type Row, textBlock } from "./list.js";
import { menuOf } from "./list-view.js";
import { sourceOf } from "./source.js";

const OPEN_FAILURES = 3;
const NOTE_LENGTH = 500;

/** In the order of the list: what needs attention comes first. */
const statuses = [
  { key: "failed", label: "Failed", tone: "bad" },
  { key: "inconclusive", label: "Inconclusive", tone: "warn" },
  { key: "needs-editor", label: "Needs Editor", tone: "editor" },
  { key: notRunLabel, label: "Not run", tone: "plain" },
  { key: "skipped", label: "Skipped", tone: "plain" },
  { key: "passed", label: "Passed", tone: "good" },
] as const;

const places = [
  { key: "headless", label: "Headless" },
  { key: "editor", label: "Editor" },
  { key: undefined, label: "Nowhere" },
] as const;

const fixedFacets: Facet[] = [
  { label: "Status", control: "chips", choices: [...statuses] },
  { label: "Ran in", control: "chips", choices: [...places] },
];

export function testList(tests: TestResult[]): List {
  const [assemblies, assemblyIndex] = menuOf(
    "Assembly",
    tests.map(({ assembly }) => assembly),
  );
  const rows = tests
    .toSorted((a, b) => statusIndex(a) - statusIndex(b))
    .map((test, index): Row => {
      const place = places.findIndex(({ key }) => key === test.ranIn);
      return {
        ...describe(test),
        choices: [statusIndex(test), place, assemblyIndex(test.assembly)],
        isOpen: (isFault(test) && index < OPEN_FAILURES) || undefined,
      };
    });
  return {
    noun: "tests",
    pageSize: 100,
    facets: [...fixedFacets, assemblies],
    factLabels: ["File", "Assembly", "Mode", "Categories", "Label"],
    rows,
  };
}

function statusIndex({ status, label }: TestResult): number {
  const key = status === "skipped" && label === notRunLabel ? notRunLabel : status;
  return statuses.findIndex((each) => each.key === key);
}

function describe(test: TestResult): Omit<Row, "choices"> {
  const { name, assembly, mode, categories, label = "", ranIn, durationMs, logs = [] } = test;
  const reason = reasonOf(test);
  const logLines = logs.map(({ type, message, stackTrace }) =>
    [`[${type}] ${message}`, type !== "Log" && stackTrace?.trimEnd()].filter(Boolean).join("\n"),
  );
  // The output usually repeats the logs. They are shown too when it lacks one, or when their types matter.
  const showsLogs = logs.some(({ type, message }) => type !== "Log" || !outputOf(test)?.includes(message));
  const unlisted = "It stands for a whole method, because only the Editor can list its cases.";
  return {
    title: name,
    note: reason && clip(reason.trim().replace(/\s+/g, " "), NOTE_LENGTH),
    asides: ranIn && [ranIn === "editor" ? "Editor" : "headless", durationMs === undefined ? "" : duration(durationMs)],
    facts: [locationOf(test), assembly, mode === "play" ? "Play" : "Edit", categories.join(", "), label],
    blocks: blocksOf(
      textBlock(isFault(test) ? "Message" : "Reason", reason, "message"),
      textBlock("Cases", test.casesUnknown ? unlisted : undefined, "prose"),
      sourceOf(test),
      textBlock("Stack trace", test.stackTrace, "log"),
      textBlock("Output", outputOf(test), "log"),
      textBlock("Logs", showsLogs ? logLines.join("\n") : undefined, "log"),
    ),
  };
}
