import { once } from "node:events";
import { connect } from "node:net";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { announcementOf, open, run, runtimes } from "./client.js";

const frame = (text) => `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;
const request = (method, params, id = 1) => frame(JSON.stringify({ jsonrpc: "2.0", id, method, params }));

/** The replies to some bytes: as many as are asked for, or all until the server hangs up. */
async function exchange(port, text, count = Infinity) {
  const socket = connect({ host: "127.0.0.1", port }).setEncoding("utf8");
  let received = "";
  const replies = () => received.split(/Content-Length: \d+\r\n\r\n/).slice(1);
  socket.on("error", () => {}).write(text);
  socket.on("data", (chunk) => {
    received += chunk;
    if (replies().length >= count && received.endsWith("}}")) socket.destroy();
  });
  await new Promise((resolve) => socket.once("close", resolve));
  return replies().map((reply) => JSON.parse(reply));
}

describe.for(runtimes)("the server on %s", (runtime) => {
  test("gives nothing without the token, refuses bad input by name, and goes on serving", async () => {
    const { root, unity, client } = await open({ runtime, tests: ["A.B"] });
    const { port, token } = announcementOf(root);
    const hello = request("hello", { token });
    const errorsOf = async (...parts) => (await exchange(port, ...parts)).flatMap(({ error }) => error?.message ?? []);

    const noToken = ["The first request must be hello, with the token."];
    expect(await errorsOf(request("flush-prefs", { token }))).toEqual(noToken);
    expect(await errorsOf(request("hello", { token: token.toLowerCase() }) + request("flush-prefs", {}))).toEqual(
      noToken,
    );
    expect(await errorsOf(request("hello", {}))).toEqual(noToken);
    expect(await errorsOf("POST / HTTP/1.1\r\n\r\n")).toEqual(["A message must follow one Content-Length header."]);
    expect(await errorsOf("Content-Length: 2000\r\n\r\n")).toEqual([
      "The message is larger than the limit of 1024 bytes.",
    ]);
    expect((await unity.state()).prefSaves).toBe(0);

    const start = { runId: "r", jobId: crypto.randomUUID(), mode: "edit", filters: [] };
    for (const [text, message] of [
      ["Content-Length: 67108865\r\n\r\n", "limit of 67108864 bytes"],
      [frame("[".repeat(100_000)), "nested more than 64 levels"],
      [frame('{"a":"\\u12'), "Expected an escape"],
      [frame('{"a":1e999}'), "Expected a value"],
      [frame("{} {}"), "Expected the end"],
      [frame("[]"), "not a JSON-RPC 2.0 request"],
      [request("format-disk", {}), "no method format-disk"],
      [request("cancel", { jobId: 5 }), "CancelParams.jobId is missing or of the wrong type"],
      [request("start", { ...start, jobId: "../outside" }), "jobId must be a UUID"],
      [request("start", start), "filters must not be empty"],
    ]) {
      expect(await errorsOf(hello + text, 2)).toEqual([expect.stringContaining(message)]);
    }
    expect((await run(client)).verdicts).toEqual(["A.B passed"]);
  });

  test("reads and writes any JSON as Node does", async () => {
    const { root } = await open({ runtime });
    const { port, token } = announcementOf(root);
    const anyText = fc.array(fc.nat(0xffff)).map((units) => String.fromCharCode(...units));
    const values = fc.sample(fc.tuple(fc.jsonValue({ maxDepth: 4 }), anyText), { seed: 3, numRuns: 200 });
    // A request's id comes back as it was read.
    const requests = values.map((id) => request("hello", { token }, id));
    const replies = await exchange(port, request("hello", { token }) + requests.join(""), values.length + 1);
    // Mono's parser is off by a last digit, which is all that a subnormal number has.
    const round = (number) => (Math.abs(number) < 1e-300 ? 0 : Number(number.toPrecision(12)));
    const rounded = (value) => JSON.stringify(value, (_, each) => (typeof each === "number" ? round(each) : each));
    expect(replies.slice(1).map(({ id }) => rounded(id))).toEqual(values.map(rounded));
  });

  test("cancels a job as soon as its client's socket closes, and never starts one that was cancelled", async () => {
    const { root, unity } = await open({ runtime, tests: [{ name: "A.Waits", waits: true }] });
    const { port, token } = announcementOf(root);
    const hello = request("hello", { token });
    const filters = [{ assemblyNames: [], testNames: [], groupNames: [] }];
    const start = (jobId) => request("start", { runId: "r", jobId, mode: "edit", filters });
    await unity.until(({ frames }) => frames > 5);

    const cancelled = crypto.randomUUID();
    const replies = await exchange(port, hello + request("cancel", { jobId: cancelled }) + start(cancelled), 3);
    expect(replies[2].error.message).toBe("The job was cancelled before it started.");

    const socket = connect({ host: "127.0.0.1", port }).resume();
    socket.write(hello + start(crypto.randomUUID()));
    await unity.until(({ ran }) => ran.length > 0);
    await once(socket.destroy(), "close");
    // The Editor's clock is put back, so that it is not the lease that ends the job.
    await unity.set({ clockAheadMs: -1e9 });
    await unity.until(({ running }) => !running);
    expect((await unity.state()).jobs).toHaveLength(1);
  });
});
