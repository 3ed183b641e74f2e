import type { Kind, Member, Parameter, Scalar } from "./exposure.js";
import { Obstacle } from "./verdict.js";

const CHOICES_SHOWN = 12;

/** Each gives undefined for text that is no such value. `Number` alone would take "" for 0. */
const scalars: Record<Scalar, (text: string) => unknown> = {
  string: (text) => text,
  number: (text) => (/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? keepIf(Number.isFinite, text) : undefined),
  int: (text) => (/^[+-]?\d+$/.test(text) ? keepIf(Number.isSafeInteger, text) : undefined),
  boolean: (text) => (/^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : undefined),
};

function keepIf(fits: (number: number) => boolean, text: string): number | undefined {
  return fits(Number(text)) ? Number(text) : undefined;
}

function open(parameter: Parameter) {
  const [written, kind] = Object.entries(parameter)[0] as [string, Kind];
  const [isRest, isOptional] = [written.startsWith("..."), written.endsWith("?")];
  return { name: written.replace(/^\.\.\.|\?$/g, ""), kind, isRest, isOptional };
}

export function isParameter(parameter: Parameter): boolean {
  const [kind, ...more] = Object.values(Object(parameter));
  const isKnown = typeof kind === "string" ? Object.hasOwn(scalars, kind.replace(/\[\]$/, "")) : Array.isArray(kind);
  return isKnown && more.length === 0;
}

export function signatureOf(name: string, { parameters }: Member, separator = " "): string {
  const words = parameters.map(open).map(({ name, kind, isRest, isOptional }) => {
    const type = typeof kind === "string" ? kind : kind.length <= CHOICES_SHOWN ? kind.join("|") : "choice";
    return isRest ? `[${name}: ${type}...]` : isOptional ? `[${name}: ${type}]` : `<${name}: ${type}>`;
  });
  return [name, ...words].join(separator);
}

/** The words of a call as the member's arguments. */
export function bind(memberName: string, member: Member, words: string[]): unknown[] {
  const misuse = (fault: string) => new Obstacle("invalid", `${fault} Usage: ${signatureOf(memberName, member)}`);
  const parameters = member.parameters.map(open);
  if (words.length > parameters.length && !parameters.at(-1)?.isRest) throw misuse("It has too many arguments.");
  return parameters.flatMap(({ name, kind, isRest, isOptional }, index) => {
    if (index >= words.length && !isRest && !isOptional) throw misuse(`${name} is missing.`);
    return words.slice(index, isRest ? undefined : index + 1).map((word) => {
      const value = parse(word, kind);
      if (value === undefined) throw misuse(`"${word}" does not fit ${name}.`);
      return value;
    });
  });
}

function parse(word: string, kind: Kind): unknown {
  if (typeof kind !== "string") {
    return kind.includes(word) ? word : kind.find((choice) => choice.toLowerCase() === word.toLowerCase());
  }
  if (!kind.endsWith("[]")) return scalars[kind as Scalar](word);
  const parts = word.replace(/^[([]|[)\]]$/g, "").split(",");
  const items = parts.flatMap((part) => part.trim() || []).map(scalars[kind.slice(0, -2) as Scalar]);
  return items.includes(undefined) ? undefined : items;
}
