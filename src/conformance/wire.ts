import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { BridgeClient } from "../game/bridge-client.js";
import { configuredHost, readGameConfig } from "../game/config.js";
import { openHost } from "../game/hosts/open-host.js";
import { makeSandbox, removeSandbox } from "../game/sandbox.js";
import { Announcement, type Launch, type Method, methods, protocolVersion } from "../protocol/game.js";
import { frame } from "../shared/framing.js";

const PATIENCE_MS = 60_000;

/** What a session never does, and so cannot show. */
export function describeWire(root: () => string): void {
  test("the bridge admits only the token, keeps to the schemas, and quits when its owner goes", async () => {
    const { folder, launched } = await launchBare(root());
    const announcement = join(folder, "bridge.json");
    await vi.waitUntil(() => existsSync(announcement), PATIENCE_MS);
    const { version, port, token } = Announcement.parse(JSON.parse(readFileSync(announcement, "utf8")));
    expect([version, token.length >= 32]).toEqual([protocolVersion, true]);

    const strangers = [
      { method: "describe" },
      { method: "logs" },
      { method: "state", params: { key: "counter" } },
      { method: "quit", params: { token } },
      { method: "hello", params: { token: "guess" } },
    ];
    for (const request of strangers) {
      const socket = connect(port, "127.0.0.1");
      socket.write(frame(JSON.stringify({ jsonrpc: "2.0", id: 1, ...request })));
      // The text ends only when the bridge closes the connection.
      const [, json = ""] = (await text(socket)).split("\r\n\r\n");
      expect(JSON.parse(json)).toEqual({ jsonrpc: "2.0", id: 1, error: { code: -32001, message: expect.any(String) } });
    }

    const client = new BridgeClient(port, () => {});
    onTestFinished(() => client.close());
    await client.request("hello", { token }, PATIENCE_MS);
    await expect(client.request("dance" as Method, {}, PATIENCE_MS)).rejects.toMatchObject({ why: "refused" });
    const samples = {
      own: {},
      status: {},
      logs: { after: 0, limit: 5, types: ["Log"] },
      describe: {},
      boot: {},
      command: { id: "a", line: "count 1", name: "count", arguments: ["1"], timeoutMs: PATIENCE_MS, waits: true },
      state: { key: "zoo" },
      wait: { until: { name: "playmode" }, timeoutMs: 0 },
      step: { ticks: 1, timeoutMs: PATIENCE_MS },
      resume: {},
      click: { target: "Play" },
      press: { key: "a", motion: "tap" },
      screenshot: { view: "game" },
      prefs: { entries: [] },
    } satisfies Record<Exclude<Method, "hello" | "quit">, object>;
    for (const [method, params] of Object.entries(samples) as [Method, never][]) {
      const result = await client.request(method, params, PATIENCE_MS);
      expect([method, methods[method].result.safeParse(result).error]).toEqual([method, undefined]);
    }

    client.close();
    expect(await launched.ending(PATIENCE_MS)).toBeDefined();
    expect(JSON.parse(readFileSync(join(folder, "prefs.json"), "utf8"))).toEqual({ entries: [] });
  });
}

async function launchBare(root: string) {
  const [config, sandbox, folder] = [
    readGameConfig(root),
    makeSandbox(root),
    mkdtempSync(join(tmpdir(), "playproof-game-")),
  ];
  onTestFinished(() => {
    removeSandbox(sandbox);
    rmSync(folder, { recursive: true, force: true });
  });
  const listeners = { signal: new AbortController().signal, onProgress() {}, onProblem() {} };
  const host = await openHost(configuredHost(config) ?? "headless", {
    root,
    config,
    sandbox,
    allowUnprotectedSaves: false,
    ...listeners,
  });
  onTestFinished(() => host.close());
  writeFileSync(join(folder, "launch.json"), JSON.stringify({ sandbox, prefKeys: [], prefs: [] } satisfies Launch));
  const launched = await host.launch(folder);
  onTestFinished(() => launched.kill());
  return { folder, launched };
}
