import type { Markup } from "../markup.js";

export function toNode(markup: Markup): Node {
  if (typeof markup === "string") return document.createTextNode(markup);
  const element = document.createElement(markup.name);
  for (const [name, value] of markup.attributes) element.setAttribute(name, value);
  element.append(...markup.children.map(toNode));
  return element;
}

export function find<Found extends HTMLElement>(parent: ParentNode, selector: string): Found {
  const found = parent.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}
