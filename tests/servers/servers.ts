import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, vi } from "vitest";
import { bin, playproof } from "../support/cli.js";
import { makeFolder, makeProject } from "../support/project.js";
import { isAlive, makeUnity } from "../support/unity-stand-in.js";

export const patiently = { timeout: 150_000, interval: 50 };

export const ownHome = makeUnity().env;

const gateTests = `using System; using System.IO; using System.Threading; using NUnit.Framework;
public class GateTests {
  [Test] public void First() { }
  [Test] public void Waits() {
    var gate = Environment.GetEnvironmentVariable("GATE");
    File.AppendAllText(Path.Combine(gate, "entered"), System.Diagnostics.Process.GetCurrentProcess().Id + " ");
    while (!File.Exists(Path.Combine(gate, "open"))) Thread.Sleep(20);
  }
}
public class QuickTests {
  [Test] public void Passes() { }
  [Test] public void Fails() { Assert.Fail("wrong"); }
}`;

/** Quotes and backslashes grow with each layer of JSON, and the other letters take several bytes. */
export const floodTests = `using NUnit.Framework;
public class FloodTests {
  [Test] public void Fails([Range(1, 5000)] int each) { Assert.Fail("Expected \\"C:\\\\警\\\\é\\" but was \\"" + each + "\\""); }
  [Test] public void Passes([Range(1, 7)] int each) { }
}`;

export const slowCall = { testClass: "GateTests" };
export const quickCall = { testClass: "QuickTests" };

export const makeGatedProject = (files = {}) => makeProject({ "Assets/Editor/GateTests.cs": gateTests, ...files });
export const runsFolder = (project) => join(project, "Library/Playproof/runs");
export const forgetRuns = (project) => rmSync(runsFolder(project), { recursive: true, force: true });

/** Holds `GateTests.Waits` until it is opened, in any process that has its `env`. */
export function makeGate() {
  const folder = makeFolder();
  const entered = join(folder, "entered");
  const workers = () => ((existsSync(entered) && readFileSync(entered, "utf8").match(/\d+/g)) || []).map(Number);
  return {
    env: { GATE: folder },
    workers,
    reached: () => vi.waitUntil(() => workers().length > 0, patiently),
    open: () => writeFileSync(join(folder, "open"), ""),
    expectDeserted: () => expect.poll(() => workers().filter(isAlive), patiently).toEqual([]),
  };
}

/** The real CLI, away from the real home folder. It is ended with the test. */
export function start(args, options = {}) {
  const child = playproof(args, { ...options, env: { ...ownHome, ...options.env } });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  return child;
}

export async function runTool(name, project, input = {}, options = {}) {
  return JSON.parse((await start(["run-tool", name, project, "--input", JSON.stringify(input)], options)).stdout);
}

/** The official client on `playproof mcp`. It checks each reply against the tool's output schema. */
export async function connect(args, { env, cwd, ...clientOptions } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [bin, "mcp", ...args],
    env: { ...process.env, ...ownHome, ...env },
    cwd,
  });
  const client = new Client({ name: "playproof-tests", version: "1" }, clientOptions);
  await client.connect(transport);
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  const call = (name, input, options) => client.callTool({ name, arguments: input }, { ...patiently, ...options });
  return {
    client,
    tools,
    pid: transport.pid,
    call,
    async result(...sent) {
      const { isError, content, structuredContent } = await call(...sent);
      expect(isError, content[0].text).toBeFalsy();
      expect(content.map((block) => JSON.parse(block.text))).toEqual([structuredContent]);
      return structuredContent.result;
    },
    async error(...sent) {
      const reply = await call(...sent);
      expect(reply).toMatchObject({ isError: true });
      return reply.content[0].text;
    },
  };
}

/** `playproof mcp` with no client library, to see its very bytes and to leave it rudely. */
export function connectRaw(args, options) {
  const child = start(["mcp", ...args], options);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "raw", version: "1" };
  send({ id: 0, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
  send({ method: "notifications/initialized" });
  return {
    child,
    call: (id, name, input) => send({ id, method: "tools/call", params: { name, arguments: input } }),
    async lineOf(id) {
      for (;;) {
        const { value } = await lines.next();
        if (JSON.parse(value).id === id) return value;
      }
    },
  };
}

/** `playproof serve`, once it listens. */
export async function serve(args, options) {
  const child = start(["serve", ...args], options);
  const [line] = await once(createInterface({ input: child.stdout }), "line");
  const { url, token } = JSON.parse(line);
  // Not fetch, which will not send a Host of our choosing.
  async function send(path, { body, headers, method = "POST", signal } = {}) {
    const all = { Authorization: `Bearer ${token}`, ...headers };
    const outgoing = request(`${url}${path}`, { method, headers: all, signal });
    const [response] = await once(outgoing.end(body), "response");
    const raw = await text(response);
    return { status: response.statusCode, headers: response.headers, raw, body: JSON.parse(raw) };
  }
  const call = (name, input = {}, more = {}) => send(`/api/tools/${name}`, { body: JSON.stringify(input), ...more });
  return { child, url, token, send, call };
}

/** Calls tests-result for as long as the answer is Processing. */
export async function collect(mcp, input = {}) {
  for (;;) {
    const reply = await mcp.call("tests-result", input);
    if (reply.structuredContent?.result.Status !== "Processing") return reply.structuredContent?.result ?? reply;
  }
}
