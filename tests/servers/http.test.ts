import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { compileAhead } from "../support/compile-ahead.js";
import { forgetRuns, makeGate, makeGatedProject, quickCall, serve, slowCall, start } from "./servers.js";

const project = makeGatedProject();
beforeAll(() => compileAhead(project));
beforeEach(() => forgetRuns(project));

/** Sends the start of a request and no more. */
async function stall({ url, token }) {
  const { hostname, port, host } = new URL(url);
  const socket = connect(Number(port), hostname);
  await once(socket, "connect");
  const headers = `Host: ${host}\r\nAuthorization: Bearer ${token}\r\nContent-Length: 50`;
  socket.write(`POST /api/tools/tests-run HTTP/1.1\r\n${headers}\r\n\r\n{`);
  return socket;
}

test("it lists and calls tools and refuses bad requests, while one client stalls and another vanishes", async () => {
  const server = await serve([project]);
  const { url, token, send, call } = server;
  expect([url, token]).toEqual([
    expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/),
    expect.stringMatching(/^[0-9a-f]{48}$/),
  ]);
  const stalled = text(await stall(server));
  (await stall(server)).destroy();

  const { body: tools } = await send("/api/tools", { method: "GET" });
  expect(tools[0]).toEqual({
    name: "tests-run",
    enabled: true,
    title: expect.any(String),
    description: expect.any(String),
    inputSchema: expect.objectContaining({ type: "object" }),
    outputSchema: expect.objectContaining({ type: "object" }),
  });
  expect((await send("/api/system-tools/ping")).status).toBe(200);
  expect(await send("/api/tools/tests-run", { body: '\uFEFF{\r\n"TestClass": "QuickTests"\r\n}' })).toMatchObject({
    status: 200,
    body: { status: "success", structured: { result: { Summary: { Status: "Failed", TotalTests: 2 } } } },
  });
  const { host, port } = new URL(url);
  for (const headers of [{ Host: `LOCALHOST:${port}` }, { Origin: `http://${host}` }]) {
    expect((await send("/api/tools/tests-result/", { headers })).status).toBe(200);
  }

  const run = "/api/tools/tests-run";
  const body = JSON.stringify(quickCall);
  const large = `{"testClass":"${"x".repeat(1024 * 1024)}"}`;
  const refusals = [
    [401, /token/, run, { body, headers: { Authorization: "" } }],
    [401, /token/, run, { body, headers: { Authorization: `Bearer ${token.slice(1)}` } }],
    [401, /token/, "/api/tools", { method: "GET", headers: { Authorization: token } }],
    [403, /Host/, run, { body, headers: { Host: `localhost.example:${port}` } }],
    [403, /Origin/, run, { body, headers: { Origin: "http://page.example" } }],
    [403, /Origin/, run, { body, headers: { Origin: "null" } }],
    [404, /Did you mean "tests-run"/, "/api/tools/test-run"],
    [404, /GET \/api\/tools/, "/"],
    [405, /Use POST/, run, { method: "GET" }],
    [405, /Use GET/, "/api/tools"],
    [400, /not valid JSON/, run, { body: "{testClass:A}" }],
    [400, /UTF-8/, run, { body: Buffer.from('{"exclude":"é"}', "latin1") }],
    [400, /must be a JSON object/, run, { body: `${"[".repeat(100_000)}${"]".repeat(100_000)}` }],
    [400, /Did you mean "testClass"/, run, { body: '{"testClas":"A"}' }],
    [400, /as a JSON body/, `${run}?testClass=QuickTests`],
    [413, /1 MB/, run, { body: large }],
    [413, /1 MB/, run, { body: large, headers: { "Transfer-Encoding": "chunked" } }],
  ];
  for (const [status, message, ...request] of refusals) {
    expect(await send(...request)).toMatchObject({ status, body: { error: expect.stringMatching(message) } });
  }
  expect(await call("tests-run", { testClass: "Absent" })).toMatchObject({
    status: 500,
    body: { error: expect.stringMatching(/^No tests found/) },
  });
  expect(await stalled).toMatch(/^HTTP\/1\.1 408/);
});

test("a client that gives up does not end its run, which it can still collect", async () => {
  const gate = makeGate();
  const { call } = await serve([project], gate);
  const impatience = new AbortController();
  const abandoned = call("tests-run", slowCall, { signal: impatience.signal });
  await gate.reached();
  impatience.abort();
  await expect(abandoned).rejects.toThrow();
  expect(await call("tests-result", { wait: false })).toMatchObject({ status: 202, body: { status: "processing" } });
  gate.open();
  expect((await call("tests-result")).body.structured.result.Summary.Status).toBe("Passed");
  expect(gate.workers()).toHaveLength(1);
});

test.skipIf(process.platform === "win32")("Ctrl-C ends the run, answers its caller and exits", async () => {
  const gate = makeGate();
  const server = await serve([project], gate);
  const waiting = server.call("tests-run", slowCall);
  await gate.reached();
  (await stall(server)).on("error", () => {});
  server.child.kill("SIGINT");
  expect(await waiting).toMatchObject({ status: 500, body: { error: expect.stringContaining("The server stopped") } });
  expect((await server.child).exitCode).toBe(0);
  await gate.expectDeserted();
});

test("a token that is given is not printed, --wait allows Processing, and a port in use is named", async () => {
  const { url, token, call } = await serve([project, "--wait", "1"], { env: { PLAYPROOF_TOKEN: "s3cret" } });
  expect(token).toBeUndefined();
  expect((await call("tests-run", quickCall)).status).toBe(401);
  expect(await call("tests-run", quickCall, { headers: { Authorization: "bearer s3cret" } })).toMatchObject({
    status: 202,
    body: { status: "processing", structured: { result: { Status: "Processing" } } },
  });
  expect(await start(["serve", "--port", new URL(url).port])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/the port is in use.*--port/s),
  });
});

test.for([
  ["--port", "http"],
  ["--port", "70000"],
  ["--token", ""],
])("%s '%s' is refused", async (args) => {
  expect(await start(["serve", ...args])).toMatchObject({ exitCode: 2, stdout: "" });
});
