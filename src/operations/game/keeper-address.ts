import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { GameOptions } from "../../game/game.js";
import { orUndefined } from "../../shared/or-undefined.js";
import type { FailureKind, Problem } from "../../shared/problem.js";
import { isAlive } from "../../shared/process/alive.js";
import { userFolder } from "../../shared/user-folder.js";
import type { ActionName, Reply } from "./actions.js";

// What a keeper and its callers share. A keeper is the process that holds one game between shell commands or tool calls.

export interface KeeperOrder extends Pick<GameOptions, "on" | "player" | "allowUnprotectedSaves" | "editorTimeout"> {
  root: string;
  name: string;
  deleteSaves: boolean;
  /** It ends with the process that started it. */
  isOwned: boolean;
}

export interface KeeperRequest {
  token: string;
  action: ActionName | "stop" | "restart";
  input: unknown;
}

export type KeeperAnswer = { reply: Reply } | { kind: FailureKind; problems: [Problem, ...Problem[]] };

const Address = z.object({ version: z.literal(1), pid: z.int().positive(), port: z.int(), token: z.string() });
export type Address = z.output<typeof Address>;

/** It holds the token, so it is in the user's own folder and not in the project. */
export function addressFile(root: string, name: string): string {
  const project = createHash("sha256").update(root).digest("hex").slice(0, 16);
  return join(userFolder(), "games", `${project}-${name}.json`);
}

export function readAddress(root: string, name: string): Address | undefined {
  const address = orUndefined(() => Address.parse(JSON.parse(readFileSync(addressFile(root, name), "utf8"))));
  return address && isAlive(address.pid) ? address : undefined;
}
