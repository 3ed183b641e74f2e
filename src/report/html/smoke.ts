import type { Outcome } from "../../shared/report.js";
import type { Difference, Screenshot, SmokeReport } from "../../shared/smoke.js";
import { headlines } from "../text.js";
import { renderDocument, type Section } from "./document.js";
import { count, counted } from "./format.js";
import { box, type Tag, tag } from "./markup.js";
import { bullets, codeList, emptyNote, table, toneOf } from "./parts.js";
import { problemsSection } from "./problems.js";
import { timelineSection } from "./timeline.js";

const summaries: Partial<Record<Outcome, string>> = {
  passed: "passed",
  failed: "found a fault",
  incomplete: "could not be finished here, so it is no pass",
  "compile-error": "did not run",
};

/** @param pictures The content of each screenshot's file, if it could be read. */
export function renderSmokeHtml(report: SmokeReport, pictures: Map<string, Buffer | undefined>): string {
  const { check, outcome, ranOn, proved, differences, replay, screenshots, evidence } = report;
  const isPass = outcome === "passed";
  return renderDocument({
    command: `smoke ${check}`,
    report,
    durationMs: report.durationMs,
    verdict: {
      tone: toneOf(outcome, true),
      headline: headlines[outcome],
      summary: `The ${check ? `${check} ` : ""}check ${summaries[outcome] ?? "reached no verdict"}.`,
    },
    figures: proved.length > 0 && [
      !isPass && box("p.label", "Shown before it ended"),
      bullets(`ul.proved.${isPass ? "good" : "plain"}`, proved),
    ],
    facts: [ranOn && `ran on: ${ranOn}`, evidence && `evidence in ${evidence}`],
    sections: [
      problemsSection(report.problems),
      differences.length > 0 && differencesSection(differences),
      replay && {
        id: "replay",
        title: "Replay",
        lead: "These steps lead to the failure.",
        content: bullets("ol.card.steps", replay),
      },
      screenshots.length > 0 && {
        id: "screenshots",
        title: "Screenshots",
        lead: "The screen as the check ended.",
        content: box(
          "div.screenshots",
          screenshots.map((screenshot) => screenshotView(screenshot, pictures.get(screenshot.file))),
        ),
      },
      leftOpenSection(report),
      timelineSection(report),
    ],
  });
}

function differencesSection(differences: Difference[]): Section {
  const rows = differences.map(({ path, expected, actual, alike }) => [
    [box("code", path), alike !== undefined && box("span.remark", `and ${count(alike)} more like it`)],
    box("code.value.info", expected),
    box("code.value.bad", actual),
  ]);
  return { id: "differences", title: "State differences", content: table(["Field", "Expected", "Actual"], rows) };
}

function screenshotView({ view, file }: Screenshot, png: Buffer | undefined): Tag {
  if (!png) return emptyNote(`The screenshot of the ${view} view could not be read from ${file}.`);
  const image = tag("img", { src: `data:image/png;base64,${png.toString("base64")}`, alt: `The ${view} view` });
  return box("figure.card", image, box("figcaption", `The ${view} view`));
}

function leftOpenSection({ notes, notExercised }: SmokeReport): Section | undefined {
  if (notes.length + notExercised.length === 0) return undefined;
  const fields = counted(notExercised.length, "field at its default", "fields at their defaults");
  const unexercised = [
    `Not exercised: play left ${fields}, where a save that forgets a field passes too.`,
    codeList(notExercised),
  ];
  const items = notExercised.length > 0 ? [...notes, unexercised] : notes;
  return { id: "left-open", title: "Left open", content: bullets("ul.card.remarks", items) };
}
