import { configFile } from "../../project/config.js";
import { plural, someOf } from "../../shared/wording.js";
import { Bypasses } from "../bypasses.js";
import type { Change } from "../code/changes.js";
import type { Codebase } from "../code/codebase.js";
import { labelOf, lastName } from "../code/names.js";
import { type Gateway, liesInCore } from "../gateway.js";
import type { Found, Rule } from "../rule.js";

export const gatewayBypass: Rule = {
  name: "gateway-bypass",
  finds: "A write to the game's state from outside its gateway",
  check({ gateway, codebase, places, changes, core, remark }) {
    if (!gateway) {
      remark(
        `No class looks like a gateway, so gateway-bypass checked nothing. Name one in ${configFile}: audit.gateway.`,
      );
      return [];
    }
    const found = new Bypasses(gateway, codebase, places, core)
      .among(changes)
      .map((change) => describe(change, gateway));
    const distinct = [...new Map(found.map((each) => [`${each.file}:${each.line}:${each.subject}`, each])).values()];
    if (!gateway.inferred) return distinct;
    // A game that has no simulation was not built around a gateway, and every line would be a warning.
    const isLikely = [...gateway.types, ...gateway.state].some((type) => liesInCore(type, codebase, core));
    return [...suggest(gateway, distinct.length, codebase), ...(isLikely ? distinct : [])];
  },
};

function describe(change: Change, { types, inferred }: Gateway): Found {
  const { member, effect } = change;
  const gateway = types.map(lastName).join(" or ");
  const [subject, deed] = deedOf(change);
  return {
    severity: inferred ? "warning" : "error",
    file: member.type.script.path,
    line: effect.line,
    subject,
    message: `${labelOf(member)} ${deed} without going through ${gateway}.`,
    hint: `Give ${gateway} a method that makes this change, and call that.`,
  };
}

function deedOf({ written, callee, place, effect }: Change): [subject: string, deed: string] {
  if (callee) return [labelOf(callee), `changes the state with ${labelOf(callee)}`];
  if (written) return [labelOf(written), `sets ${labelOf(written)}`];
  const holder = place.path.map(labelOf).at(-1) ?? "";
  const method = effect.kind === "call" ? lastName(effect.target) : "set_Item";
  return [holder, method === "set_Item" ? `writes into ${holder}` : `calls ${method} on ${holder}`];
}

function suggest({ types, state }: Gateway, bypasses: number, codebase: Codebase): Found[] {
  const settings = JSON.stringify({ gateway: types.join(), state }).replace(/[:,]/g, "$& ");
  const declarations = types.flatMap((name) => codebase.types.get(name) ?? []);
  const [main] = declarations.toSorted((a, b) => b.members.length - a.members.length);
  if (!main) return [];
  const writes = `${bypasses === 0 ? "No write bypasses" : plural(bypasses, "write bypasses", "writes bypass")} it`;
  return [
    {
      severity: "note",
      file: main.script.path,
      line: main.line,
      subject: main.name,
      message: `${lastName(main.name)} looks like the gateway, with ${someOf(state.map(lastName))} as its state. ${writes}.`,
      hint: `To make a bypass an error, add this to ${configFile}: "audit": ${settings}`,
    },
  ];
}
