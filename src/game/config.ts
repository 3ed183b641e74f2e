import { z } from "zod";
import { readConfig } from "../project/config.js";
import { messageOf } from "../shared/failure.js";
import { milliseconds } from "../shared/milliseconds.js";
import { parsePredicate } from "./predicate.js";

export const hostKinds = ["headless", "editor", "player", "command"] as const;
export type HostKind = (typeof hostKinds)[number];

/** Text that `read` accepts, so that a mistake in it shows before anything is started. */
export function readable(read: (text: string) => unknown) {
  return z.string().superRefine((text, context) => {
    try {
      read(text);
    } catch (error) {
      context.addIssue({ code: "custom", message: messageOf(error).replace(/\.$/, "") });
    }
  });
}

export const predicate = readable(parsePredicate);

const gameConfig = z.strictObject({
  on: z.enum(hostKinds).optional(),
  player: z.string().min(1).optional(),
  command: z.array(z.string()).min(1).optional(),
  ready: predicate.default("game_ready"),
  preconditions: z.array(predicate).default([]),
  allowedErrors: z.array(readable(RegExp).min(1)).default([]),
  prefs: z.array(z.string().min(1)).default([]),
  startTimeoutMs: milliseconds.default(120_000),
  timeoutMs: milliseconds.default(30_000),
});

export type GameConfig = z.output<typeof gameConfig>;

export function readGameConfig(root: string): GameConfig {
  return readConfig(root, "game", gameConfig);
}
