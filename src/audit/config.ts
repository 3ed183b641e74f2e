import { posix } from "node:path";
import { z } from "zod";
import { configFile, readConfig } from "../project/config.js";
import { ruleNames, severities } from "../shared/audit.js";
import { PlayproofError } from "../shared/problem.js";

const Text = z.string().trim().min(1, "expected some text");

/** From the project's root, however the user's system writes it. */
const Path = Text.refine((path) => !path.includes("*"), "expected a file or a folder, with no *").overwrite((path) =>
  posix.normalize(path.replaceAll("\\", "/")).replace(/(.)\/$/, "$1"),
);

function oneOrMore(item: z.ZodString) {
  return z.union([item, z.array(item)], "expected a text, or a list of them").optional();
}

const Suppression = z
  .strictObject({
    rule: z.enum(ruleNames).optional(),
    path: Path.optional(),
    subject: Text.optional(),
    reason: z.string("expected a reason").trim().min(1, "expected a reason"),
  })
  .refine(({ rule, path }) => rule ?? path, 'expected a "rule", a "path" or both');
export type Suppression = z.infer<typeof Suppression>;

const Severity = z.enum(severities, 'expected error, warning or note. To turn a rule off, put it in "suppress"');

const AuditSection = z.strictObject({
  core: oneOrMore(Path),
  allowInCore: oneOrMore(Text),
  gateway: oneOrMore(Text),
  state: oneOrMore(Text),
  rules: z.strictObject(Object.fromEntries(ruleNames.map((name) => [name, Severity.optional()]))).default({}),
  suppress: z.array(Suppression).default([]),
});

export type AuditConfig = ReturnType<typeof readAuditConfig>;

export function readAuditConfig(root: string) {
  const { core = [], allowInCore = [], gateway = [], state = [], ...rest } = readConfig(root, "audit", AuditSection);
  return {
    core: [core].flat(),
    allowInCore: [allowInCore].flat(),
    gateway: [gateway].flat(),
    state: [state].flat(),
    ...rest,
  };
}

/** For a setting that names nothing. Going on would check nothing, and pass. */
export function settingError(setting: keyof AuditConfig, message: string, hint: string): PlayproofError {
  const problem = { code: "config-invalid", file: configFile, message: `audit.${setting}: ${message}`, hint };
  return new PlayproofError("usage", problem);
}
