import type { AuditReport, Measures } from "../../shared/audit.js";
import { isError } from "../../shared/report.js";
import { headlines } from "../text.js";
import { assembliesSection } from "./assembly-graph.js";
import { type Page, renderDocument, type Section } from "./document.js";
import { engineUseSection } from "./engine-map.js";
import { findingsSection } from "./findings.js";
import { count, counted, share } from "./format.js";
import { box, type Content } from "./markup.js";
import { breakdown, bullets, codeList, toneOf } from "./parts.js";
import { problemsSection } from "./problems.js";
import { unlockSection } from "./unlock.js";

export function renderAuditHtml(report: AuditReport): string {
  const { measures, problems, remarks, baseline, unityVersion } = report;
  const hasErrors = problems.some(isError);
  return renderDocument({
    command: "audit",
    report,
    durationMs: report.durationMs,
    verdict: verdictOf(report),
    figures: measures && figuresOf(measures),
    facts: [
      unityVersion && `project for Unity ${unityVersion}`,
      baseline && `${baseline.updated ? "wrote" : "checked against"} ${baseline.file}`,
    ],
    sections: [
      hasErrors && problemsSection(problems),
      unlockSection(measures),
      !hasErrors && problemsSection(problems),
      remarks.length > 0 && {
        id: "remarks",
        title: "Remarks",
        lead: "What was inferred, and what could not be checked.",
        content: bullets("ul.card.remarks", remarks),
      },
      findingsSection(report),
      measures && engineUseSection(measures.engineUse),
      assembliesSection(report.assemblies),
      coreSection(report),
    ],
  });
}

function verdictOf({ outcome, summary, rules, findings, measures }: AuditReport): Page["verdict"] {
  const { errors, warnings, notes, inBaseline, suppressed } = summary;
  const failedTests = measures?.headless?.failed ?? 0;
  const isClean = errors + warnings + failedTests === 0;
  const isJudged = outcome === "passed" || outcome === "failed";
  const sentences = [
    !isJudged && "The audit did not finish, so it is no pass.",
    (findings.length > 0 || (isJudged && rules)) &&
      `${counted(errors, "error")}, ${counted(warnings, "warning")} and ${counted(notes, "note")}.`,
    inBaseline > 0 && `The baseline has ${count(inBaseline)} more.`,
    suppressed > 0 && `${counted(suppressed, "finding is", "findings are")} suppressed.`,
    failedTests > 0 && `${counted(failedTests, "test")} failed headless.`,
  ];
  return {
    tone: toneOf(outcome, isClean),
    headline: outcome === "passed" && !isClean ? "Passed with warnings" : headlines[outcome],
    summary: sentences.filter(Boolean).join(" "),
  };
}

function figuresOf({ files, tests, headless }: Measures): Content {
  const figure = (value: string, label: string) => box("li", box("strong", value), ` ${label}`);
  const unit = tests.counted === "cases" ? "tests" : "test methods";
  return [
    box(
      "ul.figures",
      headless && figure(share(headless.share, 1), "of Edit Mode tests run headless"),
      figure(count(tests.edit), `Edit Mode ${unit}, in ${counted(files.edit, "script")}`),
      figure(count(tests.play), `Play Mode ${unit}, in ${counted(files.play, "script")}`),
      figure(
        count(files.game),
        `game ${files.game === 1 ? "script" : "scripts"}, and ${count(files.editor)} for the Editor`,
      ),
    ),
    headless &&
      breakdown([
        { label: "ran headless and did not fail", value: headless.ran - headless.failed, tone: "info" },
        { label: "failed headless", value: headless.failed, tone: "bad" },
        { label: "left for the Editor", value: headless.needsEditor, tone: "editor" },
        { label: "skipped", value: headless.skipped, tone: "plain" },
      ]),
  ];
}

function coreSection({ core, gateway }: AuditReport): Section | undefined {
  if (!core && !gateway) return undefined;
  const heading = (title: string, inferred: boolean) =>
    box("h3", `${title} `, box(`span.badge.${inferred ? "warn" : "plain"}`, inferred ? "inferred" : "configured"));
  const named = (label: string, names: string[]) => [
    box("p.label", label),
    names.length > 0 ? codeList(names) : box("p", "None."),
  ];
  return {
    id: "core",
    title: "Core and gateway",
    content: box(
      "div.pair",
      core && box("div.card", heading("Core", core.inferred), named("The simulation's folders", core.folders)),
      gateway &&
        box(
          "div.card",
          heading("Gateway", gateway.inferred),
          named("Types that may change the state", gateway.types),
          named("Roots of the state", gateway.state),
        ),
    ),
  };
}
