import { clip } from "../shared/wording.js";
import { largestReply, type SizeOf } from "./operation.js";
import type { Reply } from "./tests-run-schema.js";

const longestText = 1500;

/** Shortens long texts, then leaves out the last entries of each list. The counts are never touched. */
export function fitToSize(whole: Reply, sizeOf: SizeOf): Reply {
  if (sizeOf({ result: whole }) <= largestReply) return whole;
  const totalOf = (list: "Results" | "Logs" | "Problems") => (whole[list]?.length ?? 0) + (whole.Omitted?.[list] ?? 0);
  const Omitted = { Results: totalOf("Results"), Logs: totalOf("Logs"), Problems: totalOf("Problems") };
  const reply: Reply = { ...whole, Results: [], Logs: whole.Logs && [], Problems: whole.Problems && [], Omitted };
  const fill = (list: keyof typeof Omitted, limit: number) => {
    const kept: unknown[] = reply[list] ?? [];
    for (const entry of whole[list]?.slice(kept.length) ?? []) {
      kept.push(typeof entry === "string" ? shortenedProblem(entry) : shortened(entry));
      if (sizeOf({ result: reply }) > limit) {
        kept.pop();
        break;
      }
    }
    Omitted[list] = totalOf(list) - kept.length;
  };
  // Problems and logs get a share first, so that a flood of results cannot hide them, and then what is left.
  fill("Problems", largestReply * 0.2);
  fill("Logs", largestReply * 0.4);
  for (const list of ["Results", "Problems", "Logs"] as const) fill(list, largestReply);
  return reply;
}

function shortened(entry: unknown): unknown {
  return JSON.parse(
    JSON.stringify(entry, (_, value) => (typeof value === "string" ? clip(value, longestText) : value)),
  );
}

/** Its last line says what to do. */
function shortenedProblem(text: string): string {
  if (text.length <= longestText) return text;
  const lastLine = text.includes("\n") ? clip(text.slice(text.lastIndexOf("\n")), longestText / 3) : "";
  return clip(text, longestText - lastLine.length) + lastLine;
}
