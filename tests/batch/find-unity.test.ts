import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findUnity } from "../../src/editor/batch/find-unity.js";
import { makeFolder, writeFiles } from "../support/project.js";
import { modelOf } from "./helpers.js";

// No machine has this version, so the real /Applications cannot answer.
const version = "6000.0.999f1";
const project = modelOf("", { unityVersion: { text: version } });

const systems = [
  { platform: "win32", file: "Editor/Unity.exe", settings: "Roaming/UnityHub", hub: "Programs/Unity/Hub/Editor" },
  { platform: "darwin", file: "Unity.app/Contents/MacOS/Unity", settings: "Library/Application Support/UnityHub" },
  { platform: "linux", file: "Editor/Unity", settings: ".config/UnityHub", hub: "Unity/Hub/Editor" },
];

describe.each(systems)("on $platform", ({ platform, file, settings, hub }) => {
  function computer() {
    const home = makeFolder();
    const env = { ProgramFiles: join(home, "Programs"), APPDATA: join(home, "Roaming") };
    return {
      home,
      find: (named, model = project) => findUnity(model, named, { platform, env, home }),
      configure: (name, content) => writeFiles(join(home, settings), { [name]: content }),
      install(folder, mode = 0o755) {
        writeFiles(join(home, folder), { [file]: "" });
        chmodSync(join(home, folder, file), mode);
        return join(home, folder, file);
      },
    };
  }

  test.runIf(hub)("finds the project's version in Hub's default folder", async () => {
    const { find, install } = computer();
    install(`${hub}/6000.0.998f1`);
    const executable = install(`${hub}/${version}`);
    expect(await find()).toBe(executable);
  });

  test("finds it in Hub's secondary folder, whatever else is broken", async () => {
    const { home, find, install, configure } = computer();
    const executable = install(`Other disk/${version}-x86_64`);
    configure("secondaryInstallPath.json", `\uFEFF${JSON.stringify(join(home, "Other disk"))}\r\n`);
    configure("editors-v2.json", "{broken");
    configure("editors.json", "null");
    expect(await find()).toBe(executable);
  });

  test.each([
    ["editors-v2.json", (location) => ({ schema_version: "v2", data: [null, { version, location: [location] }] })],
    [
      "editors-v2.json",
      (location) => ({
        data: [
          { version, location: "/removed" },
          { version, location },
        ],
      }),
    ],
    ["editors.json", (location) => ({ [version]: { version, location: [location], manual: true } })],
  ])("finds an install that was added to %s", async (name, content) => {
    const { find, install, configure } = computer();
    const executable = install("Manual");
    configure("secondaryInstallPath.json", '""');
    configure(name, content(executable.replace(/.Contents.MacOS.Unity$/, "")));
    expect(await find()).toBe(executable);
  });

  test("never picks another version, and names those that are there", async () => {
    const { home, find, install, configure } = computer();
    for (const other of ["6000.0.999f2", "6000.0.999f1c1"]) install(`Editors/${other}`);
    writeFiles(home, { [`Editors/${version}/modules.json`]: "[]" });
    configure("secondaryInstallPath.json", JSON.stringify(join(home, "Editors")));
    const { message, hint } = await find();
    expect(message).toMatch(/^Unity 6000.0.999f1, .* Installed: .*6000.0.999f1c1, 6000.0.999f2/);
    expect(hint).toContain("--unity");
  });

  test("--unity takes the executable or any folder that leads to it", async () => {
    const { home, find, install } = computer();
    const executable = install("Any");
    for (const named of [executable, join(home, "Any"), join(home, "Any", file.split("/")[0]), "~/Any/"]) {
      expect(await find(named)).toBe(executable);
    }
  });

  test("a --unity that is no Editor is a usage error", async () => {
    const { home, find } = computer();
    writeFiles(home, { "notes.txt": "" });
    const faults = [
      [join(home, "absent"), "does not exist"],
      [home, "holds no Unity Editor"],
      ["", "is empty"],
    ];
    if (process.platform !== "win32") faults.push([join(home, "notes.txt"), "cannot be executed"]);
    for (const [named, reason] of faults) {
      await expect(find(named)).rejects.toMatchObject({ kind: "usage", message: expect.stringContaining(reason) });
    }
  });

  test("a bare package is never opened", async () => {
    const { find, install } = computer();
    expect((await find(install("Any"), { ...project, kind: "package" })).message).toContain("without a project");
  });
});
