import { groupBy } from "../../shared/group-by.js";
import type { SmokeReport, TimelineEntry } from "../../shared/smoke.js";
import type { Section } from "./document.js";
import { counted, duration, percent, type Tone } from "./format.js";
import { blocksOf, type List, textBlock } from "./list.js";
import { listView, menuOf } from "./list-view.js";
import { box, type Tag, tag } from "./markup.js";
import { emptyNote } from "./parts.js";

export function timelineSection({ timeline, timelineDropped, outcome }: SmokeReport): Section {
  const section = { id: "timeline", title: "Timeline" };
  if (timeline.length === 0) return { ...section, content: emptyNote("The game was not started.") };
  const dropped = timelineDropped ? ` The first ${counted(timelineDropped, "call was", "calls were")} not kept.` : "";
  return {
    ...section,
    lead: `The calls into the game, oldest first. A check may make one that it expects to be refused.${dropped}`,
    content: [lanes(timeline), listView({ ...callList(timeline), startsAtEnd: outcome !== "passed" })],
  };
}

function kindOf({ call }: TimelineEntry): string {
  return call.split(" ", 1)[0] ?? "";
}

/** An answered call is not green, because it is no verdict. */
function toneOfStatus(status: string): Tone {
  if (status === "ok" || status === "running") return "info";
  return status.startsWith("needs-") ? "editor" : "bad";
}

function startOf({ atMs, elapsedMs }: TimelineEntry): number {
  return Math.max(0, atMs - elapsedMs);
}

function lanes(timeline: TimelineEntry[]): Tag {
  const start = Math.min(...timeline.map(startOf));
  const length = Math.max(1, ...timeline.map(({ atMs }) => atMs - start));
  const mark = (entry: TimelineEntry) =>
    tag(
      `rect.${toneOfStatus(entry.status)}`,
      {
        x: percent(startOf(entry) - start, length),
        width: percent(Math.max(entry.elapsedMs / length, 0.002)),
        height: "100%",
      },
      box("title", `${entry.call} (${duration(entry.elapsedMs)})`),
    );
  // Those that went wrong are drawn last, so that no other covers them.
  const inOrder = (entries: TimelineEntry[]) =>
    entries.toSorted((a, b) => Number(b.status === "ok") - Number(a.status === "ok"));
  const rows = [...groupBy(timeline, kindOf)].map(([kind, entries]) => [
    box("code", kind),
    box("svg", inOrder(entries).map(mark)),
  ]);
  const ticks = [0, 0.5, 1].map((part) => box("span", secondsOf(start + part * length)));
  const label = "When each kind of call was made. The list below has the same calls.";
  return tag("div.lanes.card", { role: "img", "aria-label": label }, rows, box("div.axis", ticks));
}

function secondsOf(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}

function callList(timeline: TimelineEntry[]): List {
  const statuses = [...new Set(timeline.map(({ status }) => status))];
  const [kinds, kindIndex] = menuOf("Call", timeline.map(kindOf));
  const choices = statuses.map((status) => ({ label: status, tone: toneOfStatus(status) }));
  return {
    noun: "calls",
    pageSize: 100,
    facets: [{ label: "Answer", control: "chips", choices }, kinds],
    factLabels: [],
    rows: timeline.map((entry) => ({
      title: entry.call,
      choices: [statuses.indexOf(entry.status), kindIndex(kindOf(entry))],
      note: entry.failReason,
      asides: [
        entry.frame === undefined ? "" : `frame ${entry.frame}`,
        `at ${secondsOf(startOf(entry))}`,
        duration(entry.elapsedMs),
      ],
      blocks: blocksOf(textBlock("Reason", entry.failReason, "message")),
    })),
  };
}
