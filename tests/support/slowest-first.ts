import { BaseSequencer } from "vitest/node";

/** They take longest, mostly in one chain of processes. Started last, each would leave a core idle at the end. */
const SLOWEST = [
  "web/example",
  "saves/kill",
  "resident/random-edits",
  "routing/routing",
  "order/order",
  "game/checks",
  "game/headless",
  "web/failures",
  "web/browser",
  "packages/libraries",
  "compiling/generators",
  "routing/parity",
  "servers/size",
  "changes/shards",
  "changes/watch",
  "resident/lifetime",
  "running/lifetime",
  "running/crashes",
  "running/traps",
];

/** With no record of an earlier run, as in CI, Vitest goes by the size of a file. */
export class SlowestFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => {
      const index = SLOWEST.findIndex((name) => moduleId.endsWith(`/tests/${name}.test.ts`));
      return index < 0 ? SLOWEST.length : index;
    };
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
