// Fills a project's cache before the CLI looks there, with the compiler that compile-server.ts keeps running.
// The CLI still compiles whatever it does not find.
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { inject } from "vitest";

function ask(job, project) {
  const socket = connect(inject("compileServer"));
  socket.write(`${JSON.stringify({ job, project })}\n`);
  return json(socket);
}

/** The project's own faults are left for the CLI to report. */
async function fillCache(job, project) {
  const { error, isOfProject } = await ask(job, project);
  if (error && !isOfProject) throw new Error(error);
  return project;
}

/** Caches what the next run of a project's tests or game would compile, and gives the project. */
export const compileAhead = (project) => fillCache("compile", project);

/** The same for the next `audit --static`. */
export const inspectAhead = (project) => fillCache("inspect", project);

/** Compiles a project as `readProject` gives it. */
export async function librariesOf(model) {
  const { error, value } = await ask("libraries", model);
  if (error) throw new Error(error);
  return value;
}
