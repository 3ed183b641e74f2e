import { chmodSync, cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { chooseRuntime, dotnetHint } from "../../src/headless/runtime.js";
import { nodeProblem } from "../../src/shared/node-version.js";
import { playproof } from "../support/cli.js";
import { checkout } from "../support/example.js";
import { makeFolder, makeProject } from "../support/project.js";
import { makeUnity } from "../support/unity-stand-in.js";
import { diskFullAt, preloading, withoutDotnet } from "./reports.js";

async function complaint(args, options) {
  const { stdout, exitCode } = await playproof(["doctor", ...args], options);
  expect(exitCode).toBe(2);
  expect(stdout).toContain("Not ready");
  return stdout;
}

test("a sound machine and project are ready, and nothing is left in the project", async () => {
  const project = makeProject({});
  const { stdout, exitCode } = await playproof(["doctor", project], { env: makeUnity().env });
  expect(stdout.match(/^(FAIL|skip) +\w+/gm)).toEqual(["skip  Unity"]);
  expect(stdout).toMatch(/ok +\.NET +\d+\.\d+.*ok +Worker +starts.*Unity 6000\.0\.40f1.*ok +Library.*Ready/s);
  expect(exitCode).toBe(0);
  expect(readdirSync(join(project, "Library/Playproof"))).toEqual([]);
});

test("outside a project it checks the machine, but a folder that was named must be a project", async () => {
  const folder = makeFolder();
  expect(await playproof(["doctor"], { cwd: folder })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^skip +Project/m),
  });
  expect(await complaint([folder])).toMatch(/^FAIL +Project/m);
  expect(readdirSync(folder)).toEqual([]);
});

test("every fault is named at once", async () => {
  const project = makeProject({ "Assets/Game.asmdef": "{", "Assets/Game.cs": "" });
  const text = await complaint([], { ...withoutDotnet, cwd: project });
  expect(text).toMatch(/FAIL +\.NET.*dotnet\.microsoft\.com.*skip +Worker.*FAIL +Project.*Assets\/Game\.asmdef/s);
});

test("a Library that cannot be written", async () => {
  expect(await complaint([makeProject({ Library: "" })])).toMatch(/FAIL +Library.*part of the path is a file/s);
  expect(await complaint([makeProject({})], diskFullAt("Library"))).toMatch(/FAIL +Library.*no space is left/s);
});

test.skipIf(process.platform === "win32")("a .NET that is too old, found through DOTNET_ROOT", async () => {
  const root = makeFolder({ dotnet: "#!/bin/sh\necho 'Microsoft.NETCore.App 6.0.36 [/dotnet]'" });
  chmodSync(join(root, "dotnet"), 0o755);
  expect(await complaint([], { ...withoutDotnet, env: { DOTNET_ROOT: root } })).toContain("only 6.0.36 was found");
});

test.runIf(process.platform === "linux")("an ICU that .NET cannot load", async () => {
  const env = { DOTNET_SYSTEM_GLOBALIZATION_APPLOCALICU: "1.0", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" };
  expect(await complaint([], { env })).toMatch(/ok +Compiler.*FAIL +ICU.*apt-get install libicu/s);
});

test("an install that lacks its build", async () => {
  const copy = makeFolder();
  const add = (path) => cpSync(join(checkout, path), join(copy, path), { recursive: true });
  const doctor = () => execaNode(join(copy, "bin/playproof.js"), ["doctor"], { reject: false, all: true, cwd: copy });
  const advice = { exitCode: 2, all: expect.stringMatching(/not-built.*npm run build/s) };
  symlinkSync(join(checkout, "node_modules"), join(copy, "node_modules"), "junction");
  ["bin", "package.json"].forEach(add);
  expect(await doctor()).toMatchObject(advice);
  add("dist/node");
  expect(await doctor()).toMatchObject(advice);
});

test("a Node that is too old is refused before anything loads", async () => {
  const old = preloading('Object.defineProperty(process.versions, "node", { value: "20.9.0" })');
  const { exitCode, stderr } = await playproof(["doctor"], old);
  expect(exitCode).toBe(2);
  expect(stderr).toContain("needs Node 20.19 or later, and this is 20.9.0");
  expect(["20.19.0", "22.1.0"].map((version) => nodeProblem(version, "linux"))).toEqual([undefined, undefined]);
});

test("run-tool gives the checks as JSON", async () => {
  const { stdout } = await playproof(["run-tool", "doctor"], withoutDotnet);
  const { ready, checks } = JSON.parse(stdout).structured.result;
  expect(ready).toBe(false);
  expect(checks[1]).toMatchObject({ name: ".NET", status: "failed", problems: [{ code: "dotnet-missing" }] });
});

test.for([
  ["win32", "winget install"],
  ["darwin", "brew install"],
  ["linux", "https://"],
])("the advice on %s is %s", ([platform, advice]) => {
  expect(dotnetHint(platform)).toContain(advice);
  expect(nodeProblem("18.20.4", platform).hint).toContain(advice);
});

test("the runtime is the newest patch of the oldest usable release", () => {
  expect(chooseRuntime(["6.0.36", "10.0.1", "8.0.9", "8.0.11"])).toBe("8.0.11");
  expect(chooseRuntime(["9.0.0-rc.1", "10.0.1"])).toBe("10.0.1");
  expect(chooseRuntime(["7.0.20", "11.0.0-preview.2"])).toBe("11.0.0-preview.2");
});
