import type { Entry } from "../protocol/game.js";
import { isParameter, signatureOf } from "./arguments.js";
import type { Engine, Exposure, Member } from "./exposure.js";
import { isThenable, Obstacle } from "./verdict.js";

const MOST_PARAMETERS = { commands: Number.POSITIVE_INFINITY, state: 0, predicates: 1 };
const SETTINGS = ["commands", "state", "predicates", "services", "tick", "engine", "quit"];

type Group = keyof typeof MOST_PARAMETERS;

/** All that the game exposes. A later name wins, and each of the game's wins over what is built in. */
export class Catalogue {
  readonly commands = new Map<string, Member>();
  readonly state = new Map<string, Member>();
  readonly predicates = new Map<string, Member>();
  readonly faults: string[] = [];
  services: NonNullable<Exposure["services"]> = {};
  engine: Engine = {};
  tick?: Exposure["tick"];
  quit?: Exposure["quit"];

  add(exposure: Exposure): void {
    // A game in plain JavaScript has no compiler to say so.
    for (const setting of Object.keys(exposure).filter((each) => !SETTINGS.includes(each)))
      this.faults.push(`"${setting}" is none of ${SETTINGS.join(", ")}.`);
    for (const group of Object.keys(MOST_PARAMETERS) as Group[]) {
      for (const [name, given] of Object.entries(exposure[group] ?? {})) {
        const member = typeof given === "function" ? { description: "", parameters: [], run: given } : given;
        const fault = faultOf(group, name, member);
        if (fault) this.faults.push(`"${name}" ${fault}`);
        else this[group].set(name, member);
      }
    }
    this.services = { ...this.services, ...exposure.services };
    this.engine = exposure.engine ?? this.engine;
    this.tick = exposure.tick ?? this.tick;
    this.quit = exposure.quit ?? this.quit;
  }

  entries(group: Group): Entry[] {
    return [...this[group]].map(([name, member]) => ({
      name,
      signature: signatureOf(name, member, group === "predicates" ? ":" : " "),
      description: member.description,
    }));
  }

  /** For each scope, its services, each followed by " (missing)" if it is. */
  serviceOverview(): Record<string, string[]> {
    const linesOf = (scope: string) =>
      Object.entries(this.services[scope] ?? {}).map(([name, find]) => (find() == null ? `${name} (missing)` : name));
    return Object.fromEntries(Object.keys(this.services).map((scope) => [scope, linesOf(scope)]));
  }
}

export function invoke({ run }: Member, values: unknown[] = []): unknown {
  return (run as (...values: unknown[]) => unknown)(...values);
}

/** A promise would pass for a value that never changes. */
export function requireSync<Value>(value: Value, subject: string): Value {
  if (!isThenable(value)) return value;
  throw new Obstacle("invalid", `${subject} is async, but it must end before it returns.`);
}

function faultOf(group: Group, name: string, member: Member | undefined): string | undefined {
  if (!/^[\p{L}\p{N}_./-]+$/u.test(name)) return "is no name. Use letters, digits and _ . - / only.";
  if (typeof member?.run !== "function" || !Array.isArray(member.parameters)) return "is no function.";
  const { parameters, run } = member;
  if (parameters.length > MOST_PARAMETERS[group]) return "has too many parameters.";
  if (run.length > parameters.length) return 'takes arguments that it does not list, as in [{ seed: "int" }].';
  if (!parameters.every(isParameter)) return 'has a parameter that is not one name and a kind, as in { seed: "int" }.';
  return /Generator/.test(Object.prototype.toString.call(run)) ? "is a generator, which nothing would run." : undefined;
}
