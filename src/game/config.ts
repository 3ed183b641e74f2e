import { z } from "zod";
import { readConfig } from "../project/config.js";
import { messageOf } from "../shared/failure.js";
import { milliseconds } from "../shared/milliseconds.js";
import { parsePredicate } from "./predicate.js";

export const hostKinds = ["headless", "editor", "player", "command", "browser"] as const;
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

export const PORT = "{port}";

const side = z.int().min(100).max(8192);

const browser = z
  .strictObject({
    server: z.array(z.string()).min(1).optional(),
    url: z
      .string()
      .refine(
        (url) => /^https?:/i.test(url) && URL.canParse(url.replaceAll(PORT, "1")),
        "expected an http or https address",
      )
      .default(`http://localhost:${PORT}/`),
    executable: z.string().min(1).optional(),
    headed: z.boolean().default(false),
    viewport: z.strictObject({ width: side, height: side }).default({ width: 1280, height: 720 }),
  })
  .refine(({ server, url }) => server || !url.includes(PORT), `expected a server to start, or a url with no ${PORT}`);

export type BrowserConfig = z.output<typeof browser>;

const gameConfig = z.strictObject({
  on: z.enum(hostKinds).optional(),
  player: z.string().min(1).optional(),
  command: z.array(z.string()).min(1).optional(),
  browser: browser.optional(),
  ready: predicate.default("game_ready"),
  preconditions: z.array(predicate).default([]),
  allowedErrors: z.array(readable(RegExp).min(1)).default([]),
  prefs: z.array(z.string().min(1)).default([]),
  startTimeoutMs: milliseconds.default(120_000),
  timeoutMs: milliseconds.default(30_000),
});

export type GameConfig = z.output<typeof gameConfig>;

export function configuredHost({ on, browser, command }: GameConfig): HostKind | undefined {
  return on ?? (browser ? "browser" : command && "command");
}

export function readGameConfig(root: string): GameConfig {
  return readConfig(root, "game", gameConfig);
}
