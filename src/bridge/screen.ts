import type { Box, Engine } from "./exposure.js";
import { failed, Obstacle, type Verdict } from "./verdict.js";

const NAMES_SHOWN = 30;

export interface Point {
  x: number;
  y: number;
}

/** A visible element that has a text or takes clicks. */
export interface Widget {
  path: string;
  text: string;
  /** The part of it that shows, in the page's pixels. */
  bounds: Box;
  /** Why a player could not click it there. */
  obstacleAt(point: Point): string | undefined;
}

export type Screen = (engine: Engine) => Widget[];

/** @param target An element's name, the end of its path, or else its text. `@x,y` is a point of the page. */
export function aimAt(widgets: Widget[], target: string): Verdict {
  const [, x, y] = (/^@(\d+),\s*(\d+)$/.exec(target) ?? []).map(Number);
  if (x !== undefined && y !== undefined) {
    if (x < innerWidth && y < innerHeight) return { outcome: "ok", seen: { x, y } };
    throw new Obstacle("invalid", `That point is outside the page, which is ${innerWidth} by ${innerHeight}.`);
  }
  const paths = numberedPaths(widgets);
  const isNamed = (widget: Widget) =>
    [widget.path, paths.get(widget)].some((path) => `/${path}`.endsWith(`/${target}`));
  const named = widgets.filter(isNamed);
  const found = named.length > 0 ? named : widgets.filter(({ text }) => text.trim() === target);
  if (found.length === 1) {
    const { bounds, obstacleAt } = found[0] as Widget;
    const centre = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
    const obstacle = obstacleAt(centre);
    return obstacle ? failed(obstacle) : { outcome: "ok", seen: centre };
  }
  const names = (found.length > 0 ? found : widgets).slice(0, NAMES_SHOWN).map((widget) => paths.get(widget));
  throw new Obstacle(
    "invalid",
    found.length > 0
      ? `${found.length} elements match. Give one's path: ${names.join(", ")}`
      : `No visible element has that name or text. These are visible: ${names.join(", ")}`,
  );
}

function numberedPaths(widgets: Widget[]): Map<Widget, string> {
  const counts = new Map<string, number>();
  const numbers = widgets.map(({ path }) => counts.set(path, (counts.get(path) ?? 0) + 1).get(path));
  const pathOf = ({ path }: Widget, index: number) => (counts.get(path) === 1 ? path : `${path}#${numbers[index]}`);
  return new Map(widgets.map((widget, index) => [widget, pathOf(widget, index)]));
}

/** Undefined if they share nothing. */
export function overlapOf(one: Box, other: Box): Box | undefined {
  const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
  const width = Math.min(one.x + one.width, other.x + other.width) - x;
  const height = Math.min(one.y + one.height, other.y + other.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}
