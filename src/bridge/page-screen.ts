import type { Box, CanvasWidget, Engine } from "./exposure.js";
import { overlapOf, type Point, type Widget } from "./screen.js";

const CLICKABLE = "a[href],button,canvas,input,select,summary,textarea,[onclick],[role=button],[tabindex]";

/** What a page shows: the widgets on the engine's canvas, and then its own elements. */
export function pageScreen(engine: Engine): Widget[] {
  return [...canvasWidgets(engine), ...(document.body ? elementWidgets(document.body, [], false) : [])];
}

function canvasWidgets(engine: Engine): Widget[] {
  const canvas = engine.canvas?.() ?? document.querySelector("canvas");
  const shown = canvas && shownPartOf(canvas);
  if (!shown) return [];
  const frame = canvas.getBoundingClientRect();
  const [scaleX, scaleY] = [frame.width / canvas.width, frame.height / canvas.height];
  const placed = [...(engine.widgets?.() ?? [])].flatMap((widget) => {
    const { x, y, width, height } = widget.bounds;
    const onPage = { x: frame.x + x * scaleX, y: frame.y + y * scaleY, width: width * scaleX, height: height * scaleY };
    const bounds = overlapOf(onPage, shown);
    return bounds ? [{ ...widget, bounds }] : [];
  });
  return placed.map(({ path, text = "", bounds, clicks }, index) => ({
    path,
    text,
    bounds,
    obstacleAt(point) {
      const isThere = (other: CanvasWidget) => overlapOf(other.bounds, { ...point, width: 1, height: 1 });
      const isRelative = (other: CanvasWidget) => `${other.path}/`.startsWith(`${path}/`) && other.path !== path;
      // A label leaves its clicks to what lies beneath it.
      const target = clicks ? placed[index] : placed.slice(0, index).findLast((each) => each.clicks && isThere(each));
      if (target?.clicks === "disabled") return "It is disabled.";
      const cover = placed
        .slice(index + 1)
        .findLast((each) => each.clicks === "taken" && isThere(each) && !isRelative(each));
      return cover ? `It is covered by ${cover.path}.` : coverOf(canvas, point);
    },
  }));
}

/** @param isTold Its text is a part of one that is already listed. */
function elementWidgets(element: Element, ancestors: string[], isTold: boolean): Widget[] {
  if (getComputedStyle(element).display === "none") return [];
  const name = nameOf(element);
  const isPointedAt =
    name !== undefined && (element.childElementCount === 0 || getComputedStyle(element).cursor === "pointer");
  const takesClicks = element.matches(CLICKABLE) || isPointedAt;
  const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.textContent?.trim());
  const bounds = (takesClicks || (hasText && !isTold)) && shownPartOf(element);
  const tells = Boolean(bounds) && (hasText || element.matches("a,button"));
  const children = [...(element.shadowRoot?.children ?? []), ...element.children];
  const beneath = children.flatMap((child) =>
    elementWidgets(child, name ? [...ancestors, name] : ancestors, isTold || tells),
  );
  if (!bounds) return beneath;
  const widget: Widget = {
    path: [...ancestors, name ?? element.localName].join("/"),
    text: (tells ? textOf(element) : "") || enteredText(element),
    bounds,
    obstacleAt: (point) =>
      element.closest(":disabled,[aria-disabled=true]") ? "It is disabled." : coverOf(element, point),
  };
  return [widget, ...beneath];
}

function nameOf(element: Element): string | undefined {
  return element.id || element.getAttribute("data-testid") || element.getAttribute("name") || undefined;
}

/** With the texts within it, but not those that do not show. */
function textOf(element: Element): string {
  const parts = [...element.childNodes].map((node) => {
    if (node.nodeType === Node.TEXT_NODE) return hasInk(element) ? node.textContent : "";
    if (!(node instanceof Element)) return "";
    const gap = node.localName === "br" || getComputedStyle(node).display !== "inline" ? " " : "";
    return gap + (shownPartOf(node) ? textOf(node) : "") + gap;
  });
  return parts.join("").replace(/\s+/g, " ").trim();
}

/** A gradient or an outline can draw letters that have no colour of their own. */
function hasInk(element: Element): boolean {
  const { color, backgroundClip, textShadow, webkitTextStrokeWidth } = getComputedStyle(element);
  const isClear = /^rgba\(.*, 0\)$/.test(color);
  return !isClear || backgroundClip === "text" || textShadow !== "none" || webkitTextStrokeWidth !== "0px";
}

function enteredText(element: Element): string {
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.text ?? "";
  const isShown = element.matches("textarea,input:not([type=password],[type=checkbox],[type=radio])");
  return isShown ? (element as HTMLInputElement).value : "";
}

function parentOf(element: Element): Element | undefined {
  return element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
}

/** Undefined for one that is hidden, transparent, off the page or cut off by what holds it. */
function shownPartOf(element: Element): Box | undefined {
  const parent = parentOf(element);
  // It has no box, and its content lies in its parent's.
  if (parent && getComputedStyle(element).display === "contents") return shownPartOf(parent);
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return undefined;
  let part = overlapOf(element.getBoundingClientRect(), { x: 0, y: 0, width: innerWidth, height: innerHeight });
  let { position } = getComputedStyle(element);
  // The body's overflow is the window's.
  for (let holder = parentOf(element); part && holder && holder !== document.body; holder = parentOf(holder)) {
    const style = getComputedStyle(holder);
    const isAnchor = style.transform !== "none" || (position === "absolute" && style.position !== "static");
    if ((position === "absolute" || position === "fixed") && !isAnchor) continue;
    if (style.overflow !== "visible") part = overlapOf(part, holder.getBoundingClientRect());
    position = style.position;
  }
  // Text for screen readers is kept in one pixel.
  return part && (part.width > 1 || part.height > 1) ? part : undefined;
}

function coverOf(element: Element, { x, y }: Point): string | undefined {
  const hit = (element.getRootNode() as Document).elementFromPoint(x, y);
  // One that lets the pointer through leaves it to what holds it.
  if (!hit || element.contains(hit) || (hit.contains(element) && hit.matches(CLICKABLE))) return undefined;
  return hit.contains(element) ? "It takes no clicks." : `It is covered by ${nameOf(hit) ?? hit.localName}.`;
}
