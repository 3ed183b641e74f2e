import { z } from "zod";
import { parseCommand } from "../game/command-line.js";
import { predicate, readable } from "../game/config.js";
import { readConfig } from "../project/config.js";
import { Motion } from "../protocol/game.js";
import { milliseconds } from "../shared/milliseconds.js";

const command = readable(parseCommand);
const name = z.string().min(1);
const timeoutMs = milliseconds.optional();

const step = z.union(
  [
    command,
    z.strictObject({ cmd: command, until: predicate.optional(), timeoutMs }),
    z.strictObject({ wait: predicate, timeoutMs }),
    z.strictObject({ step: z.int().min(1).max(100_000), until: predicate.optional(), timeoutMs }),
    z.strictObject({ click: name }),
    z.strictObject({ press: name, motion: Motion.optional() }),
  ],
  "expected a command, or an object with cmd, wait, step, click or press",
);

/** One step or a list of them. */
const steps = z.preprocess(
  (value) => (value === undefined || Array.isArray(value) ? value : [value]),
  z.array(step).min(1),
);

const share = z.number().min(0).max(1);

const bot = z
  .strictObject({
    name,
    choices: z.array(command).min(1).optional(),
    script: z.array(command).min(1).optional(),
    bands: z
      .record(
        z.string(),
        z.tuple([share, share]).refine(([least, most]) => least <= most, "expected [least, most]"),
      )
      .refine(
        (bands) => Object.values(bands).some(([least, most]) => least > 0 || most < 1),
        "expected a band that can be missed",
      ),
  })
  .refine(({ choices, script }) => !(choices && script), "expected choices or a script, not both");

const smokeConfig = z.strictObject({
  state: name.optional(),
  ignore: z.array(z.string().regex(/[^*.[\]\s]/, "expected a path that names a field")).default([]),
  tolerance: z.number().min(0).max(0.01).default(0),
  invariants: z.array(predicate).default([]),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 100_000)
    .default(1),
  newGame: steps.optional(),
  play: steps.optional(),
  save: steps.optional(),
  load: steps.optional(),
  spawn: steps.optional(),
  damage: z.array(command).default([]),
  profiles: z.strictObject({ list: name, delete: steps }).optional(),
  oldSaves: name.default("OldSaves"),
  pause: z.boolean().default(true),
  settleMs: milliseconds.default(300),
  wiring: z
    .strictObject({
      screens: z.array(z.strictObject({ name, open: steps.optional(), shows: name.optional() })).min(1),
      change: z.strictObject({ do: steps, shows: name }),
      click: name,
    })
    .optional(),
  playability: z
    .strictObject({
      turn: steps.default([{ step: 1 }]),
      until: predicate,
      outcome: name,
      seeds: z.int().min(2).max(10_000).default(20),
      maxTurns: z.int().min(1).max(100_000).default(1000),
      bots: z.array(bot).min(1),
    })
    .optional(),
});

export type SmokeConfig = z.output<typeof smokeConfig>;
export type Step = z.output<typeof step>;

export function readSmokeConfig(root: string): SmokeConfig {
  return readConfig(root, "smoke", smokeConfig);
}
