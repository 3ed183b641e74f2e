import { isAboutSaves, isError, type ReportedProblem } from "../../shared/report.js";
import { locationOf } from "../../shared/wording.js";
import type { Section } from "./document.js";
import { blocksOf, type List, type Row, textBlock } from "./list.js";
import { listView, shortListView } from "./list-view.js";
import { sourceOf } from "./source.js";

const OPEN = 10;

export function problemsSection(problems: ReportedProblem[]): Section | undefined {
  if (problems.length === 0) return undefined;
  const rank = (problem: ReportedProblem) => (isAboutSaves(problem) ? 0 : isError(problem) ? 1 : 2);
  const choices = [{ label: "Error", tone: "bad" } as const, { label: "Warning", tone: "warn" } as const];
  const list: List = {
    noun: "problems",
    pageSize: 25,
    facets: [{ label: "Severity", control: "chips", choices }],
    factLabels: ["Suite", "Place"],
    rows: problems.toSorted((a, b) => rank(a) - rank(b)).map(rowOf),
  };
  return { id: "problems", title: "Problems", content: problems.length > OPEN ? listView(list) : shortListView(list) };
}

function rowOf(problem: ReportedProblem, index: number): Row {
  const [title = "", ...rest] = problem.message.trim().split(/\r?\n/);
  const source = sourceOf(problem);
  return {
    title,
    choices: [isError(problem) ? 0 : 1],
    note: locationOf(problem),
    asides: [problem.code],
    facts: [problem.suite ?? "", source ? "" : locationOf(problem)],
    blocks: blocksOf(textBlock("Details", rest.join("\n"), "log"), source, textBlock("Hint", problem.hint, "prose")),
    isOpen: index < OPEN,
  };
}
