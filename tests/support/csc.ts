import { join } from "node:path";
import { execa } from "execa";
import { checkout } from "./example.js";

export const netstandard = join(checkout, "dist/dotnet/Compiler/netstandard2.1/netstandard.dll");

/** The SDK's own compiler, held to Unity's C# 9. */
export async function csc(output, sources, references, flags = []) {
  const { stdout } = await execa("dotnet", ["--list-sdks"]);
  const [, version, sdks] = /(\S+) \[(.*)\]\s*$/.exec(stdout);
  const compiler = join(sdks, version, "Roslyn/bincore/csc.dll");
  const always = ["-nologo", "-noconfig", "-nostdlib", "-langversion:9", "-warnaserror", `-out:${output}`];
  await execa("dotnet", [compiler, ...always, ...flags, ...references.map((path) => `-r:${path}`), ...sources]);
}
