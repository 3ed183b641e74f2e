import type { Graph } from "../protocol/game.js";
import type { Engine } from "./exposure.js";
import { classOf, isPlain, labelOf, leafOf } from "./values.js";
import { Obstacle } from "./verdict.js";

const MAX_VALUES = 2_000_000;
const MAX_CHARACTERS = 32_000_000;
/** They mean something in a node, so a field of such a name gets a second `$`. */
const RESERVED = /^\$+(map|readonly|type|ref|items|keys)$/;

type Node = Record<string, unknown>;

/** Captures all that a value refers to. It is a flat table, so neither a cycle nor a long chain matters. */
export class GraphWriter {
  readonly opaque = new Set<string>();
  private readonly root: unknown;
  private readonly nodes: (Node | unknown[])[] = [];
  private readonly found: (() => Node | unknown[])[] = [];
  private readonly indices = new Map<object, number>();
  private written?: object;
  private values = 0;
  private characters = 0;

  constructor(
    value: unknown,
    private readonly engine: Engine,
  ) {
    this.root = this.refer(value, "the value itself");
  }

  /** Writes nodes up to that of the next instance of a class, and gives the instance, to which fields may be added. */
  next(): object | undefined {
    for (this.written = undefined; !this.written && this.nodes.length < this.found.length; ) {
      this.nodes.push((this.found[this.nodes.length] as () => Node)());
    }
    return this.written;
  }

  /** To the instance that `next` gave. */
  addField(name: string, value: unknown): void {
    const node = this.nodes.at(-1) as Node;
    // A frozen object's private fields can still change.
    delete node.$readonly;
    this.put(node, name, value, classOf(this.written));
  }

  finish(): Graph {
    return { root: this.root, nodes: this.nodes, opaque: [...this.opaque].sort() };
  }

  private refer(value: unknown, holder: string): unknown {
    this.characters += typeof value === "string" ? value.length : 0;
    if (++this.values > MAX_VALUES || this.characters > MAX_CHARACTERS) {
      throw new Obstacle(
        "invalid",
        `The value is too large, over ${MAX_VALUES} values or ${MAX_CHARACTERS} characters, on reaching ${holder}. Expose a smaller part of it.`,
      );
    }
    // As bare text, it would equal the text that a careless load leaves in its place.
    if (typeof value === "bigint") return this.add(() => wrap("BigInt", String(value)));
    const leaf = leafOf(value);
    if (leaf !== undefined) return leaf;
    const object = value as object;
    if (isOpaque(object)) {
      this.opaque.add(holder);
      return null;
    }
    const known = this.indices.get(object);
    if (known !== undefined) return [known];
    this.indices.set(object, this.found.length);
    return this.add(() => this.nodeOf(object));
  }

  private add(write: () => Node | unknown[]): [number] {
    return [this.found.push(write) - 1];
  }

  private put(node: Node, name: string, value: unknown, type: string): void {
    // It may hold state in its closure, as a signal does.
    if (typeof value === "function") this.opaque.add(`${type}.${name}`);
    else if (value !== undefined) node[RESERVED.test(name) ? `$${name}` : name] = this.refer(value, `${type}.${name}`);
  }

  private nodeOf(object: object): Node | unknown[] {
    const type = classOf(object);
    if (Object.getPrototypeOf(object) === Array.prototype) return this.listOf(object as unknown[], type);
    if (object instanceof Date) return wrap(type, object.toJSON() ?? "Invalid Date");
    if (object instanceof RegExp) return wrap(type, String(object));
    // With no prototype, a field named __proto__ is a field.
    const node: Node = Object.create(null);
    if (!isPlain(object)) node.$type = type;
    const ofEngine = this.engine.stateOf?.(object);
    if (ofEngine) this.opaque.add(`the engine's own part of ${type}`);
    const content = this.contentOf(object, type);
    if (content) node.$items = this.add(content);
    else if (Object.isFrozen(object)) node.$readonly = true;
    // Their order is state, and a careless load turns a number into its text.
    if (object instanceof Map) node.$keys = this.add(() => this.listOf(object.keys(), type));
    if (ArrayBuffer.isView(object)) return node;
    for (const [name, value] of fieldsOf(ofEngine ?? object)) this.put(node, name, value, type);
    if (!isPlain(object)) this.written = object;
    return node;
  }

  private contentOf(object: object, type: string): (() => Node | unknown[]) | undefined {
    if (object instanceof Map) return () => this.mapOf(object, type);
    if (object instanceof Set) return () => this.listOf(object, type);
    if (object instanceof ArrayBuffer) return () => this.listOf(new Uint8Array(object), type);
    if (object instanceof DataView)
      return () => this.listOf(new Uint8Array(object.buffer, object.byteOffset, object.byteLength), type);
    if (Array.isArray(object) || ArrayBuffer.isView(object)) return () => this.listOf(object as unknown[], type);
    return hasTextForm(object) ? () => [JSON.stringify(object)] : undefined;
  }

  private listOf(items: Iterable<unknown>, type: string): unknown[] {
    return Array.from(items, (item) => this.refer(item, type));
  }

  private mapOf(map: Map<unknown, unknown>, type: string): Node {
    const node: Node = Object.assign(Object.create(null), { $map: true });
    const repeats = new Map<string, number>();
    for (const key of map.keys()) {
      const label = labelOf(key);
      repeats.set(label, (repeats.get(label) ?? 0) + 1);
      const name = repeats.get(label) === 1 ? label : `${label}#${repeats.get(label)}`;
      this.put(node, name, map.get(key) ?? null, type);
    }
    return node;
  }
}

function wrap(type: string, value: string): Node {
  return { $type: type, $readonly: true, value };
}

/** Its own. Of getters only the enumerable ones run, behind which libraries of observables keep a field. */
function fieldsOf(object: object): [string, unknown][] {
  return Reflect.ownKeys(object).flatMap((key): [string, unknown][] => {
    const { enumerable, value } = Object.getOwnPropertyDescriptor(object, key) ?? {};
    const isItem = Array.isArray(object) && /^(\d+|length)$/.test(String(key));
    if (isItem || (!enumerable && (typeof key === "symbol" || key === "stack"))) return [];
    return [[String(key), enumerable ? Reflect.get(object, key) : value]];
  });
}

const READABLE = [Array, Map, Set, Date, RegExp, Error, ArrayBuffer];
const nativePrototypes = new WeakMap<object, boolean>();

function isNative(object: object): boolean {
  if (isPlain(object) || ArrayBuffer.isView(object) || READABLE.some((type) => object instanceof type)) return false;
  const prototype: object = Object.getPrototypeOf(object);
  if (!nativePrototypes.has(prototype)) {
    const maker = Object.hasOwn(prototype, "constructor") ? prototype.constructor : undefined;
    const isGenerator = /Generator|Iterator/.test(Object.prototype.toString.call(object));
    nativePrototypes.set(prototype, isGenerator || /\{ \[native code\] \}$/.test(String(maker)));
  }
  return nativePrototypes.get(prototype) === true;
}

/** As a DOMPoint or a URL has. */
function hasTextForm(object: object): boolean {
  return isNative(object) && "toJSON" in object;
}

/** Its state is the runtime's and not in fields, as with a promise, a WeakMap or an element. */
function isOpaque(object: object): boolean {
  return isNative(object) && !hasTextForm(object);
}
