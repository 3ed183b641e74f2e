import { printable } from "../text.js";

/** A string is always text. Nothing in a report is ever parsed as HTML, in Node or in the page. */
export type Markup = string | Tag;

export interface Tag {
  name: string;
  attributes: [name: string, value: string][];
  children: Markup[];
}

export type Content = Markup | false | undefined | Content[];
type Attributes = Record<string, string | number | boolean | undefined>;

/** An element of HTML or SVG. `selector` is its name and its classes, as in `p.hint`. */
export function tag(selector: string, attributes: Attributes = {}, ...content: Content[]): Tag {
  const [name = "", ...classes] = selector.split(".");
  const all: Attributes = { class: classes.filter(Boolean).join(" ") || undefined, ...attributes };
  return {
    name,
    attributes: Object.entries(all)
      .filter(([, value]) => value !== undefined && value !== false)
      .map(([key, value]) => [key, value === true ? "" : printable(String(value))]),
    children: flatten(content),
  };
}

/** An element with no attribute but its classes. */
export function box(selector: string, ...content: Content[]): Tag {
  return tag(selector, {}, ...content);
}

function flatten(content: Content): Markup[] {
  if (Array.isArray(content)) return content.flatMap(flatten);
  if (!content) return [];
  return [typeof content === "string" ? printable(content) : content];
}
