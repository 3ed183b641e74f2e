import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Outcome } from "../../shared/report.js";
import { shipped } from "../../shared/shipped.js";
import { duration, type Tone } from "./format.js";
import { box, type Content, tag } from "./markup.js";
import { serialize } from "./serialize.js";

export interface Section {
  id: string;
  title: string;
  /** A sentence under the title. */
  lead?: string;
  content: Content;
}

export interface Page {
  /** Such as `smoke save-load`. */
  command: string;
  report: {
    outcome: Outcome;
    exitCode: number;
    project?: { name: string };
    startedAt: string;
    playproofVersion: string;
  };
  durationMs: number;
  verdict: { tone: Tone; headline: string; summary: string };
  /** Shown with the verdict. */
  figures?: Content;
  facts: (string | false | undefined)[];
  sections: (Section | false | undefined)[];
}

/** The whole file. Its policy lets the browser use this one script and style sheet, and fetch nothing. */
export function renderDocument(page: Page): string {
  const asset = (name: string) => readFileSync(join(shipped("dist/bundle/page"), name), "utf8");
  const [script, style] = [asset("page.js"), asset("page.css")];
  const policy = [
    "default-src 'none'",
    `script-src ${digestOf(script)}`,
    `style-src ${digestOf(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  const title = [page.verdict.headline, page.report.project?.name, `playproof ${page.command}`];
  const head = [
    tag("meta", { charset: "utf-8" }),
    tag("meta", { "http-equiv": "Content-Security-Policy", content: policy.join("; ") }),
    tag("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    box("title", title.filter(Boolean).join(" · ")),
  ];
  const sections = page.sections.filter((section) => typeof section === "object");
  const body = [masthead(page, sections), box("main", verdictCard(page), sections.map(sectionView)), footer(page)];
  return `<!doctype html>
<html lang="en">
<head>${head.map(serialize).join("")}<style>${style}</style></head>
<body>${body.map(serialize).join("\n")}<script>${script}</script></body>
</html>
`;
}

function digestOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

function masthead({ command }: Page, sections: Section[]) {
  const links = sections.map(({ id, title }) => tag("a", { href: `#${id}` }, title));
  return box(
    "header.masthead",
    box("p.brand", box("strong", "Playproof"), " ", box("span", command)),
    links.length > 1 && tag("nav", { "aria-label": "Sections" }, links),
    tag("button.theme.needs-script", { type: "button" }, "Theme"),
  );
}

function verdictCard({ report, verdict, durationMs, figures, facts }: Page) {
  const all = [duration(durationMs), ...facts, `exit code ${report.exitCode}`];
  return box(
    `div.verdict.card.${verdict.tone}`,
    report.project && box("p.project", report.project.name),
    box("h1", verdict.headline),
    box("p.summary", verdict.summary),
    figures,
    box(
      "ul.run-facts",
      all.map((fact) => fact && box("li", fact)),
    ),
  );
}

function sectionView({ id, title, lead, content }: Section) {
  return tag("section", { id, "aria-label": title }, box("h2", title), lead && box("p.lead", lead), content);
}

function footer({ report }: Page) {
  const time = report.startedAt.replace(/T(\d\d:\d\d:\d\d).*Z$/, " $1 UTC");
  return box("footer", `Started ${time} · Playproof ${report.playproofVersion}`);
}
