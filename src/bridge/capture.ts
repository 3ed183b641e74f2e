import type { Graph } from "../protocol/game.js";
import type { Engine } from "./exposure.js";
import { GraphWriter } from "./graph-writer.js";
import type { Platform } from "./platform.js";
import { classOf } from "./values.js";

const PRIVATE_USE = /\.(#[$_\p{ID_Start}][$\p{ID_Continue}]*)/gu;
/** What compilers for old browsers make of a private field: an entry of a WeakMap, which nothing can reach. */
const COMPILED_AWAY = /_(_privateAdd|classPrivateFieldInitSpec|class_private_field_init)\(|\b_\w+\.set\(this,/;

/** What the source of a class and its bases tells. */
interface Privates {
  /** Each may also be a method, or another class's. */
  names: string[];
  /** Those that cannot be read. */
  lost: string[];
}

const privatesByPrototype = new WeakMap<object, Privates>();
const knownNames = new Set<string>();
let walks = 0;

function privatesOf(prototype: object | null): Privates {
  if (!prototype || prototype === Object.prototype) return { names: [], lost: [] };
  const known = privatesByPrototype.get(prototype);
  if (known) return known;
  const source = Object.hasOwn(prototype, "constructor") ? String(prototype.constructor) : "";
  const base = privatesOf(Object.getPrototypeOf(prototype));
  const names = new Set([...base.names, ...Array.from(source.matchAll(PRIVATE_USE), ([, name]) => name as string)]);
  const lost = new Set([...base.lost, ...(COMPILED_AWAY.test(source) ? ["#… (compiled to a WeakMap)"] : [])]);
  const privates = { names: [...names], lost: [...lost] };
  privatesByPrototype.set(prototype, privates);
  for (const name of names) knownNames.add(name);
  return privates;
}

/** One pass over a value, which stops at each `#private` field for a script to read it. */
class Walk {
  object?: object;
  name?: string;
  /** What the game's code or the writer threw. */
  fault?: { error: unknown };
  graph?: Graph;
  private writer?: GraphWriter;
  private pending: string[] = [];

  constructor(
    private readonly read: () => unknown,
    private readonly engine: Engine,
    private readonly readable: ReadonlySet<string>,
  ) {}

  /** True if it has come to a field that the script can read. */
  next(): boolean {
    try {
      this.writer ??= new GraphWriter(this.read(), this.engine);
      while (this.pending.length === 0) {
        this.object = this.writer.next();
        if (!this.object) {
          this.graph = this.writer.finish();
          return false;
        }
        const { names, lost } = privatesOf(Object.getPrototypeOf(this.object));
        for (const name of lost) this.writer.opaque.add(`${classOf(this.object)}.${name}`);
        this.pending = [...names];
      }
      this.name = this.pending.shift();
      return this.readable.has(this.name as string);
    } catch (error) {
      this.fault = { error };
      return false;
    }
  }

  put(value: unknown): void {
    try {
      // A private method is no field.
      if (typeof value !== "function" || value.name !== this.name) this.writer?.addField(this.name as string, value);
    } catch (error) {
      this.fault = { error };
    }
  }

  /** The script threw at this field, so later walks pass it over. */
  giveUpField(cause: unknown): void {
    const privates = privatesOf(Object.getPrototypeOf(this.object));
    privates.names = privates.names.filter((name) => name !== this.name);
    // The name is another class's, or only looked like one.
    const isNone = /Cannot read private member/.test(String(cause));
    if (!isNone) privates.lost.push(this.name as string);
  }
}

/** The whole of what `read` gives, as it is at one moment. */
export async function capture(read: () => unknown, engine: Engine, platform: Platform): Promise<Graph> {
  for (let readable = new Set<string>(); ; readable = new Set(knownNames)) {
    const walk = new Walk(read, engine, readable);
    if (readable.size === 0) walk.next();
    else await walkInConsole(walk, readable, platform);
    if (walk.fault) throw walk.fault.error;
    if (walk.graph) return walk.graph;
  }
}

/** The console reads a private field only outside every block and function, so the script is one bare loop. */
async function walkInConsole(walk: Walk, names: ReadonlySet<string>, platform: Platform): Promise<void> {
  const slot = `__playproofWalk${++walks}`;
  const reads = [...names].map((name) => `${slot}.name === "${name}" ? ${slot}.object.${name} : `).join("");
  Reflect.set(globalThis, slot, walk);
  try {
    await platform.runInConsole(`while (!${slot}.fault && ${slot}.next()) ${slot}.put(${reads}undefined)`);
  } catch (error) {
    if (walk.name === undefined) throw error;
    walk.giveUpField(error);
  } finally {
    Reflect.deleteProperty(globalThis, slot);
  }
}
