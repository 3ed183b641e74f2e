import type { SourceLines } from "../run/source-lines.js";
import type { Unlock } from "../shared/audit.js";
import { groupBy } from "../shared/group-by.js";
import type { Needs } from "../shared/results.js";
import type { Codebase } from "./code/codebase.js";
import { labelOf } from "./code/names.js";
import { remedyFor } from "./remedies.js";

/** One entry for each member at which tests stop, since a member is what gets rewritten. */
export function unlockList(stops: Needs[], codebase: Codebase, lines: SourceLines): Unlock[] {
  const memberOf = ({ file, line }: Needs) => (file && line ? codebase.memberAt(file, line) : undefined);
  const exactly = ({ api, file, line }: Needs): string => `${api} ${file} ${line}`;
  return [...groupBy(stops, (stop) => memberOf(stop) ?? exactly(stop)).values()]
    .flatMap((group): Unlock[] => {
      const [commonest] = [...groupBy(group, exactly).values()].sort((a, b) => b.length - a.length)[0] ?? [];
      if (!commonest) return [];
      const { api, file, line } = commonest;
      const member = memberOf(commonest);
      const place = { member: member && labelOf(member), file, line, source: lines.at(commonest) };
      return [{ tests: group.length, api, ...place, remedy: remedyFor(api) }];
    })
    .sort((a, b) => b.tests - a.tests);
}
