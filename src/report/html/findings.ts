import { type AuditReport, type Finding, severities } from "../../shared/audit.js";
import { groupBy } from "../../shared/group-by.js";
import { locationOf } from "../../shared/wording.js";
import type { Section } from "./document.js";
import { count, counted } from "./format.js";
import { blocksOf, type Facet, type List, textBlock } from "./list.js";
import { listView, menuOf } from "./list-view.js";
import { box } from "./markup.js";
import { emptyNote, folded, table } from "./parts.js";
import { sourceOf } from "./source.js";

const OPEN_ERRORS = 3;

/** The severities, then the findings that count for none of them. So the numbers agree with the verdict's. */
const standings: Facet["choices"] = [
  { label: "Error", tone: "bad" },
  { label: "Warning", tone: "warn" },
  { label: "Note", tone: "info" },
  { label: "In baseline", tone: "plain" },
  { label: "Suppressed", tone: "plain" },
];

type Entry = Finding & { reason?: string };

export function findingsSection({ findings, suppressed, rules = [], outcome }: AuditReport): Section {
  const entries: Entry[] = [...findings, ...suppressed];
  const byRule = groupBy(findings, ({ rule }) => rule);
  const ruleRows = rules.map(({ name, finds }) => [box("code", name), count(byRule.get(name)?.length ?? 0), finds]);
  const isJudged = rules.length > 0 && (outcome === "passed" || outcome === "failed");
  const none = isJudged ? "The rules found nothing." : "None are known, since the rules were not all applied.";
  return {
    id: "findings",
    title: "Findings",
    content: [
      entries.length > 0 ? listView(findingList(entries)) : emptyNote(none),
      rules.length > 0 &&
        folded(`${counted(rules.length, "rule")} applied`, table(["Rule", "Findings", "It finds"], ruleRows)),
    ],
  };
}

function standingOf({ severity, inBaseline, reason }: Entry): number {
  if (reason !== undefined) return severities.length + 1;
  return inBaseline ? severities.length : severities.indexOf(severity);
}

function findingList(entries: Entry[]): List {
  const [rules, ruleIndex] = menuOf(
    "Rule",
    entries.map(({ rule }) => rule),
  );
  return {
    noun: "findings",
    pageSize: 25,
    facets: [{ label: "Severity", control: "chips", choices: standings }, rules],
    factLabels: ["Place", "Subject", "Severity"],
    rows: entries
      .toSorted((a, b) => standingOf(a) - standingOf(b))
      .map((entry, index) => ({
        title: entry.message,
        choices: [standingOf(entry), ruleIndex(entry.rule)],
        note: locationOf(entry),
        asides: [entry.rule],
        facts: [sourceOf(entry) ? "" : locationOf(entry), entry.subject, entry.severity],
        blocks: blocksOf(
          sourceOf(entry),
          textBlock("Hint", entry.hint, "prose"),
          textBlock("Suppressed because", entry.reason, "prose"),
        ),
        isOpen: (standingOf(entry) === 0 && index < OPEN_ERRORS) || undefined,
      })),
  };
}
