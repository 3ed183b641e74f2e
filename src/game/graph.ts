import type { Graph } from "../protocol/game.js";
import { usageError } from "../shared/failure.js";

export type Composite = Record<string, unknown>;
type Path = (string | number)[];

/** Far more than a game's own nesting. Only a chain of linked objects goes deeper. */
const MAX_JSON_DEPTH = 500;

/** Those objects that are a game's dictionaries, whose keys are data and not fields. */
const dictionaries = new WeakSet<object>();

/** Those of a game's objects for which it matters whether they are shared. */
const mutables = new WeakSet<object>();

export function isComposite(value: unknown): value is Composite {
  return typeof value === "object" && value !== null;
}

export function isCollection(value: object): boolean {
  return Array.isArray(value) || dictionaries.has(value);
}

export function isMutable(value: object): boolean {
  return mutables.has(value);
}

/** Plain objects and lists, with the game's own cycles and shared objects. */
export function decodeGraph({ root = null, nodes }: Graph): unknown {
  const follow = (value: unknown) => (Array.isArray(value) ? nodes[value[0]] : value);
  for (const node of nodes as Composite[]) {
    if (node.$map === true) {
      dictionaries.add(node);
      delete node.$map;
    }
    if (node.$readonly === true) delete node.$readonly;
    else if (!Array.isArray(node) || node.length > 0) mutables.add(node);
    for (const key of Object.keys(node)) node[key] = follow(node[key]);
  }
  return follow(root);
}

/** A copy that JSON can hold. An object is written where it is nearest the root, and elsewhere as `{"$ref": path}`. */
export function toTree(root: unknown): unknown {
  const paths = new Map<object, Path>();
  const queue: [source: Composite, copy: Composite][] = [];
  const place = (value: unknown, path: Path): unknown => {
    if (!isComposite(value)) return value;
    if (paths.has(value)) return { $ref: paths.get(value) };
    if (path.length > MAX_JSON_DEPTH) {
      throw usageError(`The value is nested more than ${MAX_JSON_DEPTH} levels deep.`, "Ask for a part of it.");
    }
    // With no prototype, a key named __proto__ is a key.
    const copy = Array.isArray(value) ? [] : Object.create(null);
    paths.set(value, path);
    queue.push([value, copy]);
    return copy;
  };
  const tree = place(root, []);
  for (const [source, copy] of queue) {
    for (const key of keysOf(source)) copy[key] = place(source[key], [...(paths.get(source) ?? []), key]);
  }
  return tree;
}

/** Undoes `toTree`, in place. */
export function fromTree(tree: unknown): unknown {
  const at = (path: Path) => path.reduce<unknown>((value, key) => (isComposite(value) ? value[key] : undefined), tree);
  const queue = isComposite(tree) ? [tree] : [];
  for (const node of queue) {
    for (const [key, value] of Object.entries(node)) {
      if (!isComposite(value)) continue;
      if (Array.isArray(value.$ref)) node[key] = at(value.$ref);
      else queue.push(value);
    }
  }
  return tree;
}

export function keysOf(value: Composite): Path {
  return Array.isArray(value) ? [...value.keys()] : Object.keys(value);
}
