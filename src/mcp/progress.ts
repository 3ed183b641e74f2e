import type { ServerContext } from "@modelcontextprotocol/server";

const shortestGapMs = 1000;
/** Some clients restart their time-out on progress, so a run that is in one long step still reports. */
const longestGapMs = 5000;

/** Sends a run's lines as notifications, if the client asked for them. */
export function progressNotifier(request: ServerContext["mcpReq"]): ((message: string) => void) | undefined {
  const progressToken = request._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  // It must rise each time, which a count of tests does not: that stands still, and falls when tests go to the Editor.
  let progress = 0;
  let last = { message: "", time: Number.NEGATIVE_INFINITY };
  return (message) => {
    const time = performance.now();
    if (time - last.time < (message === last.message ? longestGapMs : shortestGapMs)) return;
    last = { message, time };
    const params = { progressToken, progress: ++progress, message };
    // This fails only when the client has gone, which ends the server.
    request.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}
