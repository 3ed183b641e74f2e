import { count } from "./format.js";
import { describePage, type Facet, firstShownPage, type List, lastPageOf, pageView } from "./list.js";
import { box, type Content, type Tag, tag } from "./markup.js";
import { dataScript } from "./serialize.js";

/** A list with its search, filters and pages, which `page/list.ts` brings to life. */
export function listView(list: List): Tag {
  const page = firstShownPage(list);
  const isPaged = lastPageOf(list, list.rows) > 0;
  const search = tag("input", {
    type: "search",
    placeholder: `Search ${list.noun}`,
    "aria-label": `Search ${list.noun}`,
    "aria-keyshortcuts": "/",
    spellcheck: "false",
  });
  const filters = list.facets.map((facet, index) => filterView(list, facet, index));
  const turns = ["First", "Previous", "Next", "Last"].map((turn) =>
    tag("button", { type: "button", "data-turn": turn }, turn),
  );
  return box(
    "div.list.card",
    // A browser that restored the controls on a reload would show filters that are not applied.
    tag("form.controls.needs-script", { role: "search", autocomplete: "off" }, search, filters),
    box("ul.rows", pageView(list, list.rows, page)),
    box(
      "div.pager",
      tag("p", { role: "status" }, describePage(list, list.rows, page)),
      isPaged && box("noscript", `More than ${list.pageSize} ${list.noun} need JavaScript.`),
      box("div.turns.needs-script", turns),
    ),
    dataScript(list),
  );
}

/** Rows that are too few to search. */
export function shortListView(list: List): Tag {
  return box("div.card", box("ul.rows", pageView(list, list.rows, 0)));
}

/** A facet with one choice for each of these labels, and the way to find a label's index. */
export function menuOf(label: string, labels: string[]): [Facet, (label: string) => number] {
  const indexes = new Map([...new Set(labels)].sort().map((each, index) => [each, index]));
  const choices = [...indexes.keys()].map((each) => ({ label: each }));
  return [{ label, control: "menu", choices }, (each) => indexes.get(each) ?? 0];
}

function filterView({ rows }: List, { label, control, choices }: Facet, facet: number): Content {
  const totals = choices.map(() => 0);
  for (const row of rows) {
    const choice = row.choices[facet] ?? 0;
    totals[choice] = (totals[choice] ?? 0) + 1;
  }
  const offered = choices
    .map((choice, index) => ({ ...choice, value: String(index), total: totals[index] ?? 0 }))
    .filter(({ total }) => total > 0);
  const name = `facet-${facet}`;
  if (control === "menu") {
    const options = offered.map((choice) => tag("option", { value: choice.value }, choice.label));
    const menu = tag("select", { name, "aria-label": label }, tag("option", { value: "" }, "All"), options);
    return offered.length > 1 && box("label.filter.menu", box("span.label", label), menu);
  }
  const chips = [{ label: "All", tone: undefined, value: "", total: rows.length }, ...offered].map((choice) =>
    box(
      `label.chip.${choice.tone ?? "untoned"}`,
      tag("input", { type: "radio", name, value: choice.value, checked: choice.value === "" }),
      `${choice.label} `,
      box("span.count", count(choice.total)),
    ),
  );
  return tag("div.filter", { role: "radiogroup", "aria-label": label }, box("span.label", label), chips);
}
