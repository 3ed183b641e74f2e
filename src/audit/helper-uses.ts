import type { Codebase } from "./code/codebase.js";
import type { Member, Script, Use } from "./code/model.js";
import type { Core } from "./core.js";

/** A use in the game's other code, which the simulation reaches by calling a helper. */
export interface HelperUse {
  use: Use;
  /** The member that has the use. */
  holder: Member;
  /** The simulation's first call that leads there. */
  call: { script: Script; line: number; helper: Member };
}

/** Interfaces and virtual calls are not followed: passing in what needs the engine is the remedy. */
export function findHelperUses(core: Core, codebase: Codebase): HelperUse[] {
  const helpersOf = ({ effects }: Member) =>
    effects.flatMap(({ kind, target, line }) => {
      const helper = kind === "call" || kind === "read" ? codebase.member(target) : undefined;
      const isOutside = helper && !core.scripts.has(helper.type.script) && !codebase.isEngineObject(helper.type.name);
      return isOutside ? [{ helper, line }] : [];
    });
  const reached = new Map<Member, HelperUse["call"]>();
  for (const script of core.scripts) {
    for (const { helper, line } of script.types.flatMap(({ members }) => members.flatMap(helpersOf))) {
      if (!reached.has(helper)) reached.set(helper, { script, line, helper });
    }
  }
  for (const [member, call] of reached) {
    for (const { helper } of helpersOf(member)) if (!reached.has(helper)) reached.set(helper, call);
  }
  return [...reached].flatMap(([holder, call]) =>
    holder.type.script.uses
      .filter(({ line }) => holder.line <= line && line <= holder.endLine)
      .map((use) => ({ use, holder, call })),
  );
}
