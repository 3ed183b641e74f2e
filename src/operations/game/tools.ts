import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { hostKinds } from "../../game/config.js";
import { workFolder } from "../../game/sandbox.js";
import { locateRoot } from "../../project/locate.js";
import { clip } from "../../shared/wording.js";
import { type CallContext, defineOperation, largestReply, type Operation } from "../operation.js";
import { printedSize } from "../runs/run-reply.js";
import { type ActionName, actions, type Reply } from "./actions.js";
import { KeptGame } from "./keeper-client.js";

const WHOLE_REPLIES_KEPT = 20;

const game = z.string().optional().describe("Its name, if several run.");
const output = z.object({ result: z.looseObject({ Status: z.string().describe("Only Ok is success.") }) }) as z.ZodType;

const session = defineOperation({
  name: "game-session",
  title: "Game / Session",
  description:
    "Start, restart or stop the game, or list its commands, state keys and predicates. Saved data outlasts a restart.",
  input: z.object({
    action: z.enum(["start", "restart", "stop", "list"]),
    on: z.enum(hostKinds).optional().describe("For start. Default: headless, or as configured."),
    deleteSaves: z.boolean().default(false).describe("For start: empty its sandbox first."),
    allowUnprotectedSaves: z.boolean().default(false).describe("As in tests-run."),
    game,
  }),
  output,
  async handler({ action, game: name, ...options }, context) {
    const kept = new KeptGame(context, name);
    const { editorTimeout, ownsGames: isOwned } = context;
    const reply =
      action === "start"
        ? kept.start({ ...options, editorTimeout, isOwned })
        : action === "stop"
          ? kept.stop()
          : kept.ask(action);
    return { result: fitted(await reply, context) };
  },
});

function toolFor(action: ActionName, description: string, readOnlyHint = false): Operation {
  return defineOperation({
    name: `game-${action}`,
    title: `Game / ${action}`,
    description,
    input: actions[action].input.extend({ game }),
    output,
    immediate: true,
    annotations: { readOnlyHint },
    async handler({ game: name, ...input }, context) {
      return { result: fitted(await new KeptGame(context, name as string | undefined).ask(action, input), context) };
    },
  });
}

export const gameTools: Operation[] = [
  session,
  toolFor("cmd", "Run one of the game's commands."),
  toolFor("state", "Read a state key.", true),
  toolFor(
    "wait",
    "Wait, without polling, for a predicate: name, name:argument, or a comparison such as day >= 10.",
    true,
  ),
  toolFor("step", "Pause the game and advance it by ticks, or until a predicate."),
  toolFor("click", "Click a UI element as a player would."),
  toolFor("press", "Press a key in a browser game."),
  {
    ...toolFor("screenshot", "Capture the Game or Scene view.", true),
    imageOf(structured) {
      const { Path } = (structured as { result: Reply }).result;
      return typeof Path === "string" ? readFileSync(Path) : undefined;
    },
  },
  toolFor("logs", "Read the game's latest logs.", true),
];

/** A reply that is too large goes to a file, and its largest fields give way to their beginnings. */
function fitted(reply: Reply, { project = ".", sizeOf = printedSize }: CallContext): Reply {
  // With room for a run's id and description.
  const fits = (result: Reply) => sizeOf({ result }) <= largestReply - 1500;
  if (fits(reply)) return reply;
  const folder = workFolder(locateRoot(project), "replies");
  const old = readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .sort()
    .slice(0, 1 - WHOLE_REPLIES_KEPT);
  for (const name of old) rmSync(join(folder, name), { force: true });
  const path = join(folder, `${Date.now()}-${randomUUID().slice(0, 8)}.json`);
  writeFileSync(path, JSON.stringify(reply, null, 2));

  const result: Reply = { ...reply, Hint: `This reply is cut short. Ask for a part, or read all of it in ${path}` };
  const texts = Object.entries(reply).map(([name, value]) => [name, JSON.stringify(value) ?? ""] as const);
  for (const [name, text] of texts.sort(([, a], [, b]) => b.length - a.length)) {
    if (fits(result)) break;
    // Under another name, so that no script takes a part for the whole.
    Object.assign(result, { [name]: undefined, [`${name}Beginning`]: clip(text, 1500) });
  }
  return result;
}
