import type { PlayproofError } from "../shared/problem.js";
import { clip } from "../shared/wording.js";
import { largestReply } from "./operation.js";

/** What HTTP and `run-tool` send for a call that did not fail. */
export function bodyOf(structured: unknown): { status: "success" | "processing"; structured: unknown } {
  const { result } = structured as { result?: { Status?: unknown } };
  return { status: result?.Status === "Processing" ? "processing" : "success", structured };
}

/** What every view says of a call that failed. A server's caller cannot name a project, so it is told who can. */
export function errorText({ problems }: PlayproofError, server?: "mcp" | "serve"): string {
  const lines = problems.map(({ message, hint }) => [message, hint].filter(Boolean).join(" "));
  if (server && problems.some(({ code }) => code === "not-a-project")) {
    lines.push(`This server's project is set when it starts: run it as "playproof ${server} <project>".`);
  }
  let text = lines.join("\n");
  while (Buffer.byteLength(JSON.stringify(text)) > largestReply) text = clip(text, Math.floor(text.length * 0.8));
  return text;
}
