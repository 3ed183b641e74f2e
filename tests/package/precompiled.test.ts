import { appendFileSync, cpSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { describe, expect, test } from "vitest";
import { portableRuntimeId } from "../../src/headless/crossgen.js";
import { runUnprepared } from "../support/cli.js";
import { checkout } from "../support/example.js";
import { makeFolder, makeProject } from "../support/project.js";

const precompiled = join(checkout, "dist/precompiled");

function copyInstall() {
  const copy = makeFolder();
  for (const path of ["bin", "package.json", "dist/node", "dist/bundle", "dist/dotnet"]) {
    cpSync(join(checkout, path), join(copy, path), { recursive: true });
  }
  symlinkSync(join(checkout, "node_modules"), join(copy, "node_modules"), "junction");
  const doctor = (args = [], env = {}) =>
    execaNode(join(copy, "bin/playproof.js"), ["doctor", ...args], { reject: false, cwd: copy, env });
  return { copy, doctor };
}

const cases = `using System; using System.Linq; using NUnit.Framework; using UnityEngine; using UnityEngine.Events;
public class Cases {
  [Test] public void Where() => Console.Write(AppContext.GetData("APP_CONTEXT_DEPS_FILES"));
  [Test] public void Variables() => Console.Write(string.Join(" ", Environment.GetEnvironmentVariables().Keys.Cast<string>().OrderBy(name => name).Except(new[] { "PLAYPROOF_PRECOMPILED" })));
  [Test] public void Computes() => Console.Write((Quaternion.Euler(10, 20, 30) * Vector3.one).normalized.ToString("R"));
  [Test] public void Fails() => Assert.That(new[] { 0.1f }, Is.EqualTo(new[] { 0.2f }));
  [Test] public void ThrowsInTheEngine() => Console.Write(Vector3.one[3]);
  [Test] public void LogsThroughTheEngine() { var rung = new UnityEvent(); rung.AddListener(() => Debug.LogError("rung")); rung.Invoke(); }
  [Test] public void HidesATrap() { try { GUI.FocusControl(""); } catch { } }
}`;

// Outside CI, a machine that could not get crossgen has nothing to compare.
describe.skipIf(!existsSync(precompiled) && !process.env.CI)("precompiled code", () => {
  test("is what runs, and gives the results, traces and cache of the portable code", async () => {
    const project = makeProject({ "Assets/Editor/Cases.cs": cases });
    const cache = () => readdirSync(join(project, "Library/Playproof/cache")).sort();
    const fast = await runUnprepared(project);
    const filled = cache();
    rmSync(join(project, "Library"), { recursive: true });
    const portable = await runUnprepared(project, [], { env: { PLAYPROOF_PRECOMPILED: "off" } });

    expect(fast.test("Where").output).toContain(precompiled);
    expect(portable.test("Where").output).toContain(join(checkout, "dist/dotnet"));
    expect(fast.report.summary).toMatchObject({ passed: 3, failed: 3, needsEditor: 1 });
    const results = ({ report }) =>
      report.tests
        .filter(({ method }) => method !== "Where")
        .map((each) => ({ ...each, durationMs: 0, logs: each.logs?.map(({ timestamp, ...log }) => log) }));
    expect(results(fast)).toEqual(results(portable));
    expect(cache()).toEqual(filled);
  });

  test("of another build is never used", async () => {
    const { copy, doctor } = copyInstall();
    symlinkSync(precompiled, join(copy, "dist/precompiled"), "junction");
    expect((await doctor()).stdout).toMatch(/ok +Code +precompiled/);
    appendFileSync(join(copy, "dist/dotnet/Worker/UnityEngine.CoreModule.dll"), "\0");
    expect((await doctor()).stdout).toMatch(/ok +Code +portable.*Ready/s);
  });
});

test("when crossgen cannot be had, the cause is named and the portable code still starts", async () => {
  const { copy, doctor } = copyInstall();
  const { stdout, exitCode } = await doctor(["--precompile"], {
    NUGET_PACKAGES: makeFolder(),
    RestoreSources: makeFolder(),
  });
  expect(stdout).toMatch(/FAIL +Code.*Cannot get crossgen.*NU110\d.*works without it.*ok +Compiler.*ok +Worker/s);
  expect(exitCode).toBe(2);
  expect(existsSync(join(copy, "dist/precompiled"))).toBe(false);
});

test.for([
  ["win32", "win-arm64", "win-arm64"],
  ["darwin", "osx-x64", "osx-x64"],
  ["darwin", "osx.14-arm64", "osx-arm64"],
  ["linux", "ubuntu.24.04-x64", "linux-x64"],
  ["linux", "linux-musl-arm64", "linux-musl-arm64"],
  ["linux", "alpine.3.20-x64", "linux-musl-x64"],
])("on %s, a runtime for %s takes the crossgen of %s", ([platform, own, portable]) => {
  expect(portableRuntimeId(platform, `.NETCoreApp,Version=v10.0/${own}`)).toBe(portable);
});
