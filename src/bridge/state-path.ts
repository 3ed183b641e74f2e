import { type Catalogue, invoke, requireSync } from "./catalogue.js";
import type { Member } from "./exposure.js";
import { classOf, isPlain, labelOf } from "./values.js";
import { Obstacle } from "./verdict.js";

const FIELDS_SHOWN = 30;

/**
 * What reads a key, or a path beneath one such as `world.plots[0].crop`.
 * It throws at once for an unknown key. A key may itself have dots, so the longest wins.
 */
export function openPath({ state }: Catalogue, path: string): () => unknown {
  const fits = (key: string) => path.startsWith(key) && /^($|[.[])/.test(path.slice(key.length));
  const [name] = [...state.keys()].filter(fits).sort((a, b) => b.length - a.length);
  if (name === undefined) throw new Obstacle("unknown", `There is no state key "${path}".`);
  const steps = path
    .slice(name.length)
    .split(/[.[\]]/)
    .filter(Boolean);
  const read = () => requireSync(invoke(state.get(name) as Member), `The key "${name}"`);
  return () => steps.reduce((value, step) => descend(value, step, path), read());
}

function descend(value: unknown, step: string, path: string): unknown {
  const absent = (more = "") => new Obstacle("unavailable", `${path} has no value now: there is no "${step}".${more}`);
  if (value === null || value === undefined) throw absent();
  const holder: Record<string, unknown> = Object(value);
  if (value instanceof Map) for (const [key, item] of value) if (labelOf(key) === step) return item;
  if (step in holder && typeof holder[step] !== "function") return holder[step];
  // So that one predicate serves a game in either language.
  const size = value instanceof Map || value instanceof Set ? value.size : holder.length;
  if (typeof size === "number" && (step === "Count" || step === "Length")) return size;
  if (value instanceof Set && /^\d+$/.test(step) && Number(step) < value.size) return [...value][Number(step)];
  if (value instanceof Map || (typeof size === "number" && /^\d+$/.test(step))) throw absent();
  const fields =
    typeof size === "number" ? "" : ` Its fields are: ${Object.keys(holder).slice(0, FIELDS_SHOWN).join(", ")}.`;
  // A plain object may be a dictionary, which can gain that key.
  if (isPlain(holder)) throw absent(fields);
  throw new Obstacle("invalid", `${classOf(value)} has no "${step}".${fields}`);
}
