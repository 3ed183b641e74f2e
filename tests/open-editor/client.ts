import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach } from "vitest";
import { findOpenEditor } from "../../dist/node/editor/open/open-editor.js";
import { startOpenEditor, stopOpenEditors } from "../support/open-editor.js";
import { makeFolder } from "../support/project.js";
import { noMono } from "./build-host.js";

export const runtimes = noMono ? ["dotnet"] : ["dotnet", "mono"];
export const everything = { mode: "edit", runsExplicit: false };

const clients = [];
afterEach(async () => {
  await stopOpenEditors();
  await Promise.all(clients.splice(0).map((client) => client.close()));
});

export const announcementPath = (root) => join(root, "Library/Playproof/open-editor/editor.json");
export const announcementOf = (root) => JSON.parse(readFileSync(announcementPath(root), "utf8"));

export function optionsFor(root, options = {}) {
  return { project: { root }, runId: "run-1", signal: new AbortController().signal, onProgress() {}, ...options };
}

/** The real client, or undefined. */
export async function attach(root, options) {
  const client = await findOpenEditor(optionsFor(root, options));
  if (client) clients.push(client);
  return client;
}

/** A stand-in on a new folder, and the real client attached to it. */
export async function open(scenario, options) {
  const root = makeFolder();
  const unity = await startOpenEditor(root, scenario);
  return { root, unity, client: await attach(root, options) };
}

/** All that a job gave, and the first problem of the error that ended it, if one did. */
export async function run(client, job = everything) {
  const events = [];
  let error;
  try {
    for await (const event of client.run(job)) events.push(event);
  } catch (thrown) {
    error = thrown;
  }
  const results = events.flatMap((event) => event.result ?? []);
  const verdicts = results.map(({ name, verdict }) => `${name} ${verdict.status}`);
  return { events, results, verdicts, error, problem: error?.problems?.[0] ?? error };
}

/** The first problem of a rejection. */
export const problemOf = (promise) =>
  promise.then(
    () => undefined,
    (error) => error.problems?.[0] ?? error,
  );
