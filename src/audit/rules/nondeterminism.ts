import type { Use } from "../code/codebase.js";
import { type Found, type Rule, severityIn } from "../rule.js";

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
  check: ({ core, codebase }) =>
    [...core.scripts].flatMap(({ path, uses }) =>
      uses.flatMap((use): Found[] => {
        const source = SOURCES.find(({ matches }) => matches(use));
        if (!source) return [];
        // A dictionary gives the same answers whatever its keys' hashes are.
        if (source === HASHES && codebase.memberAt(path, use.line)?.name.endsWith("GetHashCode")) return [];
        const api = use.kind === "new" ? `new ${use.name}()` : use.name;
        return [
          {
            severity: source.mayBeHarmless ? "warning" : severityIn(core),
            file: path,
            line: use.line,
            subject: use.name,
            message: `The simulation uses ${api}, which ${source.does}.`,
            hint: source.hint,
          },
        ];
      }),
    ),
};
