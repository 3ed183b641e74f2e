import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { errorCode } from "../../shared/failure.js";
import { PlayproofError } from "../../shared/problem.js";
import { makeFolders, namesIn } from "./disk.js";

// A contender listens on a socket of its own, files a claim, and only then looks for other claims, so of two
// contenders at least one sees the other. A claim counts for as long as its socket takes connections. The kernel
// answers for that: it does so for a suspended process and never for a dead one, with no pid or clock involved.

const LONGEST_SOCKET_PATH = 100;
const UNKNOWN_HOLDER = { runId: "unknown", root: "another folder" };
const holderSchema = z.object({ runId: z.string(), root: z.string() });
export type Holder = z.infer<typeof holderSchema>;

export interface Lock {
  /** It never throws. */
  release(): Promise<void>;
}

export interface LockOptions {
  /** For a run of another project folder. One of the same folder is not waited for. */
  waitMs: number;
  signal: AbortSignal;
  onProgress(text: string): void;
}

interface Rival {
  /** Absent while it is only contending. */
  holder?: Holder;
  connection: Socket;
}

export async function lockSaves(folder: string, me: Holder, options: LockOptions): Promise<Lock> {
  await makeFolders(folder, 0o700);
  const deadline = performance.now() + options.waitMs;
  for (let ties = 0; ; ) {
    options.signal.throwIfAborted();
    const outcome = await contend(folder, me);
    if ("release" in outcome) return outcome;
    try {
      if (!outcome.holder && ++ties < 100) {
        await sleep(randomInt(10, 100));
        continue;
      }
      const holder = outcome.holder ?? UNKNOWN_HOLDER;
      if (holder.root === me.root || !(await ends(outcome.connection, holder, deadline, options))) throw busy(holder);
    } finally {
      outcome.connection.destroy();
    }
  }
}

export async function isLocked(folder: string): Promise<boolean> {
  for (const id of await claimsIn(folder)) {
    if ((await reach(folder, id))?.destroy()) return true;
  }
  return false;
}

function busy({ runId, root }: Holder): PlayproofError {
  return new PlayproofError("broken", {
    code: "editor-busy",
    message: `Another test run is already in progress. Run ${runId}, of ${root}, is using this game's saves.`,
    hint: "Wait for that run to end, or cancel it. Projects with the same company and product name share their saves.",
  });
}

/** It waits on one connection, since on macOS the full queue of a suspended process would look like a dead one. */
async function ends(connection: Socket, holder: Holder, deadline: number, options: LockOptions): Promise<boolean> {
  for (let tick = 0; performance.now() < deadline; tick++) {
    if (tick % 100 === 0) options.onProgress(`Waiting for run ${holder.runId} of ${holder.root}, which shares saves`);
    await sleep(100);
    options.signal.throwIfAborted();
    if (connection.destroyed) return true;
  }
  return false;
}

async function contend(folder: string, me: Holder): Promise<Lock | Rival> {
  const id = randomBytes(6).toString("hex");
  const waiters = new Set<Socket>();
  const server = createServer((waiter) => {
    waiters.add(waiter.unref().resume());
    waiter.on("error", () => {}).on("close", () => waiters.delete(waiter));
  }).unref();
  const release = async () => {
    await withdraw(folder, id).catch(() => {});
    server.close();
    for (const waiter of waiters) waiter.destroy();
  };
  try {
    await atAddress(folder, id, (address) => once(server.listen(address), "listening"));
    await writeFile(join(folder, `${id}.claim`), "");
    const rival = await findRival(folder, id);
    if (rival) return await release().then(() => rival);
    await writeFile(join(folder, `${id}.holder`), JSON.stringify({ version: 1, ...me }));
    return { release };
  } catch (error) {
    await release();
    throw error;
  }
}

async function findRival(folder: string, ownId: string): Promise<Rival | undefined> {
  let contender: Rival | undefined;
  for (const id of await claimsIn(folder)) {
    if (id === ownId) continue;
    const connection = await reach(folder, id);
    if (!connection) {
      await withdraw(folder, id).catch(() => {});
      continue;
    }
    const holder = await readFile(join(folder, `${id}.holder`), "utf8")
      .then((text) => holderSchema.parse(JSON.parse(text)))
      .catch(() => undefined);
    contender?.connection.destroy();
    contender = { holder, connection };
    if (holder) break;
  }
  return contender;
}

async function claimsIn(folder: string): Promise<string[]> {
  return (await namesIn(folder)).flatMap((name) => /^(\w+)\.claim$/.exec(name)?.[1] ?? []);
}

async function withdraw(folder: string, id: string): Promise<void> {
  for (const name of [`${id}.holder`, id, `${id}.claim`]) await rm(join(folder, name), { force: true });
}

/** Undefined only when the owner of the claim is certainly gone. */
function reach(folder: string, id: string): Promise<Socket | undefined> {
  return atAddress(folder, id, (address) => {
    const connection = connect(address).resume();
    return new Promise((resolve) => {
      connection.on("connect", () => resolve(connection));
      connection.on("error", (error) => {
        resolve(["ECONNREFUSED", "ENOENT"].includes(errorCode(error) ?? "") ? undefined : connection);
      });
    });
  });
}

async function atAddress<Value>(folder: string, id: string, use: (address: string) => Promise<Value>): Promise<Value> {
  if (process.platform === "win32") return use(`\\\\.\\pipe\\playproof-saves-${id}`);
  const fits = (path: string) => Buffer.byteLength(path) <= LONGEST_SOCKET_PATH;
  if (fits(join(folder, id))) return use(join(folder, id));
  const shortcut = await mkdtemp(
    join(fits(join(tmpdir(), "playproof-XXXXXX/l", id)) ? tmpdir() : "/tmp", "playproof-"),
  );
  try {
    await symlink(folder, join(shortcut, "l"));
    return await use(join(shortcut, "l", id));
  } finally {
    await rm(shortcut, { recursive: true, force: true });
  }
}
