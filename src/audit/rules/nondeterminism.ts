import type { Use } from "../code/model.js";
import { type Found, type Rule, severityIn, warnOfHelpers } from "../rule.js";

interface Source {
  matches(use: Use): boolean;
  does: string;
  hint: string;
  /** It often has a use that leaves the results alone. */
  mayBeHarmless?: true;
}

const member = (pattern: RegExp) => (use: Use) => use.kind === "member" && pattern.test(use.name);
const SEED_IT = "Draw from a generator that is seeded from the state, and saved with it.";

const HASHES: Source = {
  matches: member(/^System\.((String|StringComparer)\.GetHashCode|HashCode\.(Combine|ToHashCode))$/),
  does: "gives a hash that differs between runtimes, and may differ between runs",
  hint: "Compute a hash of your own, such as FNV-1a.",
};

const SOURCES: Source[] = [
  {
    matches: member(/^System\.(DateTime(Offset)?\.(Now|UtcNow|Today)|Environment\.TickCount(64)?)$/),
    does: "reads the wall clock",
    hint: "Keep the game's own clock in the state, or pass the time in.",
  },
  {
    matches: member(/^System\.Diagnostics\.Stopwatch\.(Elapsed\w*|GetTimestamp)$/),
    does: "measures real time",
    hint: "If the result decides anything, count steps and not time.",
    mayBeHarmless: true,
  },
  {
    matches: (use) => use.kind === "new" && use.name === "System.Random" && use.arguments === 0,
    does: "has no seed",
    hint: SEED_IT,
  },
  {
    matches: member(/^(UnityEngine\.Random\.(?!InitState$|state$)|System\.Random\.Shared$)/),
    does: "draws from a generator that all other code draws from too",
    hint: SEED_IT,
  },
  {
    matches: member(/^System\.Security\.Cryptography\.(RandomNumberGenerator|RNGCryptoServiceProvider)\.(Get|Fill)/),
    does: "gives numbers that cannot be repeated",
    hint: SEED_IT,
  },
  {
    matches: member(/^System\.Guid\.NewGuid$/),
    does: "gives another id on each run",
    hint: "Take ids from a counter in the state.",
  },
  HASHES,
];

export const nondeterminism: Rule = {
  name: "nondeterminism",
  finds: "Wall clocks, unseeded random numbers, new GUIDs and string hashes in the simulation",
  check({ core, codebase, helperUses }) {
    const sourceOf = (use: Use, file: string): Source | undefined => {
      const source = SOURCES.find(({ matches }) => matches(use));
      // A dictionary gives the same answers whatever its keys' hashes are.
      return source === HASHES && codebase.memberAt(file, use.line)?.name.endsWith("GetHashCode") ? undefined : source;
    };
    const direct = [...core.scripts].flatMap(({ path, uses }) =>
      uses.flatMap((use): Found[] => {
        const source = sourceOf(use, path);
        if (!source) return [];
        const api = use.kind === "new" ? `new ${use.name}()` : use.name;
        const severity = source.mayBeHarmless ? "warning" : severityIn(core);
        const message = `The simulation uses ${api}, which ${source.does}.`;
        return [{ severity, file: path, line: use.line, subject: use.name, message, hint: source.hint }];
      }),
    );
    const indirect = helperUses.filter(({ use, holder }) => sourceOf(use, holder.type.script.path));
    return [
      ...direct,
      ...warnOfHelpers(indirect, "If that can change a result, pass the value in, or a seeded source."),
    ];
  },
};
