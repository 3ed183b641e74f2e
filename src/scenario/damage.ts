import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { orUndefined } from "../shared/or-undefined.js";
import { clip } from "../shared/wording.js";

/** One way in which a save is spoilt. */
export interface Damage {
  label: string;
  /** The saved data that takes the place of the entry. */
  apply(): [name: string, content: Buffer][];
  /** For headless, where what JsonUtility makes of this one may not be known. */
  fallback?: Damage;
}

const RETYPED: Record<string, string> = {
  string: "7",
  number: '"text"',
  boolean: '"text"',
  null: "7",
  array: "{}",
  object: "[]",
};

/** What a full disk, a crash or a bad sector does. */
export function wholeDamages(name: string, content: Buffer): Damage[] {
  if (/^prefs\/.*\.(int|float)$/.test(name)) {
    return [
      { label: `${name} removed`, apply: () => [] },
      { label: `${name} retyped`, apply: () => [[name.replace(/\w+$/, "string"), Buffer.from("text")]] },
    ];
  }
  // A PlayerPrefs value is text, and stays valid text.
  const spoil = (label: string, bytes: Buffer): Damage => ({
    label: `${name} ${label}`,
    apply: () => [[name, name.startsWith("prefs/") ? Buffer.from(bytes.toString()) : bytes]],
  });
  const [start, end] = [Math.floor(content.length / 3), Math.ceil((content.length * 2) / 3)];
  const garbled = Buffer.from(
    content.map((byte, index) => (index >= start && index < end ? junkFor(byte, index) : byte)),
  );
  if (content.length === 0) return [];
  return [
    spoil("truncated", content.subarray(0, content.length >> 1)),
    spoil("empty", Buffer.alloc(0)),
    spoil("garbled", garbled),
  ];
}

/** Each key removed, and retyped. Of a list's items, each key is taken where it first occurs. Every other byte stays. */
export function keyDamages(name: string, content: Buffer): Damage[] {
  const text = content.toString();
  const errors: ParseError[] = [];
  const tree = orUndefined(() => parseTree(text.replace(/^\uFEFF/, " "), errors, { disallowComments: true }));
  if (!tree || errors.length > 0) return [];
  const splice = (label: string, from: number, to: number, inserted = ""): Damage => ({
    label: `${name} ${label}`,
    apply: () => [[name, Buffer.from(text.slice(0, from) + inserted + text.slice(to))]],
  });
  const damages = new Map<string, Damage[]>();
  const queue: [Node, shape: string][] = [[tree, ""]];
  for (const [{ type, children = [] }, shape] of queue) {
    for (const [index, child] of children.entries()) {
      const [key, value] = type === "object" ? (child.children ?? []) : [];
      const path = key ? `${shape}.${key.value}` : `${shape}[*]`;
      queue.push([value ?? child, path]);
      if (!value || damages.has(path)) continue;
      const [previous, next, shown] = [children[index - 1], children[index + 1], clip(path.replace(/^\./, ""), 120)];
      const from = next || !previous ? child.offset : endOf(previous);
      damages.set(path, [
        splice(`without ${shown}`, from, next?.offset ?? endOf(child)),
        {
          ...splice(`with ${shown} retyped`, value.offset, endOf(value), RETYPED[value.type]),
          fallback:
            value.type === "null" ? undefined : splice(`with ${shown} null`, value.offset, endOf(value), "null"),
        },
      ]);
    }
  }
  return [...damages.values()].flat();
}

/** A printable letter that is not the byte itself. */
function junkFor(byte: number, index: number): number {
  return 33 + ((byte + 62 + (index % 93)) % 94);
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}
