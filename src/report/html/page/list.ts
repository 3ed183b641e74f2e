import { count } from "../format.js";
import { describePage, firstShownPage, type List, lastPageOf, pageView } from "../list.js";
import { find, toNode } from "./dom.js";
import { searcherOf } from "./search.js";

/** Connects the controls that `list-view.ts` wrote to the list's data. */
export function animateList(root: HTMLElement): void {
  const list: List = JSON.parse(find(root, "script").textContent);
  const search = searcherOf(list);
  const form = find<HTMLFormElement>(root, "form");
  const turns = find(root, ".turns");
  let { rows } = list;
  let page = firstShownPage(list);

  const destinationOf = ({ dataset }: HTMLElement) => {
    const last = lastPageOf(list, rows);
    const pages: Record<string, number> = { First: 0, Previous: page - 1, Next: page + 1, Last: last };
    return Math.max(0, Math.min(last, pages[dataset.turn ?? ""] ?? page));
  };
  const updateTurns = () => {
    turns.hidden = lastPageOf(list, rows) === 0;
    // A button that was really disabled would drop the keyboard's focus.
    for (const button of turns.querySelectorAll("button")) button.ariaDisabled = String(destinationOf(button) === page);
  };
  const show = () => {
    find(root, ".rows").replaceChildren(...pageView(list, rows, page).map(toNode));
    find(root, "[role=status]").textContent = describePage(list, rows, page);
    updateTurns();
  };

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    const chosen = new FormData(form);
    const choices = list.facets
      .map((_, facet) => chosen.get(`facet-${facet}`))
      .map((value) => (value ? Number(value) : undefined));
    const matches = search({ text: find<HTMLInputElement>(form, "[type=search]").value, choices });
    [rows, page] = [matches.rows, 0];
    show();
    showCounts(form, matches.counts);
  });
  turns.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement) || destinationOf(target) === page) return;
    page = destinationOf(target);
    show();
    root.scrollIntoView();
  });
  updateTurns();
}

function showCounts(form: HTMLFormElement, counts: number[][]): void {
  for (const [facet, tally] of counts.entries()) {
    for (const { value, nextElementSibling } of form.querySelectorAll<HTMLInputElement>(`input[name=facet-${facet}]`)) {
      const total = value ? (tally[Number(value)] ?? 0) : tally.reduce((sum, each) => sum + each, 0);
      nextElementSibling?.replaceChildren(count(total));
    }
  }
}

export function focusSearchOnSlash(): void {
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("[type=search], select");
    // The page's main list is its last.
    const field = [...document.querySelectorAll<HTMLInputElement>("[type=search]")].at(-1);
    if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping || !field) return;
    event.preventDefault();
    field.focus();
  });
}
