import type { Markup } from "./markup.js";

const voidElements = new Set(["img", "input", "meta"]);

export function serialize(markup: Markup): string {
  if (typeof markup === "string") return escapeText(markup);
  const { name, attributes, children } = markup;
  const start = `<${name}${attributes.map(([key, value]) => ` ${key}="${escapeText(value)}"`).join("")}>`;
  if (voidElements.has(name)) return start;
  // A script's content is not unescaped, so its JSON has to do without the one character that could end it.
  if (name === "script") return `${start}${children.join("").replaceAll("<", "\\u003c")}</script>`;
  return `${start}${children.map(serialize).join("")}</${name}>`;
}

/** Data for the page's script, which the browser does not run. */
export function dataScript(data: unknown): Markup {
  return { name: "script", attributes: [["type", "application/json"]], children: [JSON.stringify(data)] };
}

function escapeText(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
