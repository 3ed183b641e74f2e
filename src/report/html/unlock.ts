import type { Measures, Unlock } from "../../shared/audit.js";
import { locationOf } from "../../shared/wording.js";
import type { Section } from "./document.js";
import { count, counted } from "./format.js";
import { box, type Tag } from "./markup.js";
import { emptyNote, folded, meter } from "./parts.js";
import { sourceOf, sourceView } from "./source.js";

const UNFOLDED = 5;

export function unlockSection(measures: Measures | undefined): Section {
  const section = { id: "unlock", title: "Unlock list" };
  if (!measures?.unlock) {
    return { ...section, content: emptyNote("No tests ran, so what keeps them from running headless is not known.") };
  }
  const { unlock, headless, tests } = measures;
  if (unlock.length === 0) {
    const why = headless?.needsEditor ? "No one place is to blame." : "No Edit Mode test needs the Editor.";
    return { ...section, content: emptyNote(tests.edit === 0 ? "There are no Edit Mode tests." : why) };
  }
  const most = Math.max(...unlock.map((place) => place.tests));
  const items = unlock.map((place) => placeView(place, most));
  const rest = items.slice(UNFOLDED);
  return {
    ...section,
    lead: "Where Edit Mode tests stop running headless, most tests first. Once a place is cleared, some may stop at another.",
    content: [
      box("ol.card.unlock", items.slice(0, UNFOLDED)),
      rest.length > 0 && folded(counted(rest.length, "more place"), box("ol.card.unlock", rest)),
    ],
  };
}

function placeView(place: Unlock, most: number): Tag {
  const { tests, api, member, remedy } = place;
  const source = sourceOf(place);
  return box(
    "li.editor",
    box(
      "div.gain",
      box("p", box("strong", count(tests)), tests === 1 ? " test" : " tests"),
      meter([{ value: tests, tone: "editor" }], most),
    ),
    box(
      "div.place",
      box("h3", member && [box("code", member), box("span", " reaches ")], box("code", api)),
      box("p", remedy),
      source ? sourceView(source) : place.file && box("code.remark", locationOf(place)),
    ),
  );
}
