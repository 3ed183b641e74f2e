import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { placesOnPath } from "../../dist/node/operations/init/cautions.js";
import { checkout } from "../support/example.js";
import { makeFolder, makeProject, writeFiles } from "../support/project.js";
import { configs, entryOf, everyClient, git, init, machine, read, snapshot } from "./helpers.js";

const workspace = `\${workspaceFolder}`;
const skill = "playproof-test-loop/SKILL.md";
const run = (cwd, args = [], env = undefined) => init(cwd, ["--no-package", ...args], env);
const configured = (root) => Object.keys(configs).filter((client) => existsSync(join(root, configs[client])));

/** The top of a repository, with a Unity project in `games/My Game`. */
function makeRepository(files = {}) {
  return makeFolder({
    ".git": "",
    "games/My Game/Assets/.keep": "",
    "games/My Game/ProjectSettings/.keep": "",
    ...files,
  });
}

test("each client gets its entry and the skills, with no path of this machine; a second run changes nothing", async () => {
  const project = makeProject({});
  const before = snapshot(project);
  const dry = await run(project, [...everyClient, "--dry-run"]);
  expect(snapshot(project)).toEqual(before);

  const first = await run(join(project, "Assets"), everyClient);
  const listed = (stdout, label) =>
    [...stdout.matchAll(new RegExp(`^ {2}${label} +(\\S+)`, "gm"))].map(([, path]) => path);
  const after = snapshot(project);
  const added = listed(first.stdout, "added");
  const newFiles = Object.keys(after).filter((path) => after[path] !== null && !(path in before));
  expect(newFiles.map((path) => path.replace("/SKILL.md", "")).sort()).toEqual(added.toSorted());
  expect(listed(dry.stdout, "would add")).toEqual(added);
  expect(first.stdout).not.toContain("warning");

  expect(entryOf(project, "claude")).toEqual({ type: "stdio", command: "playproof", args: ["mcp"] });
  expect(entryOf(project, "cursor")).toEqual({ type: "stdio", command: "playproof", args: ["mcp", workspace] });
  expect(entryOf(project, "codex")).toMatchObject({ command: "playproof", args: ["mcp"] });
  expect(entryOf(project, "codex").env_vars).toContain("XDG_CONFIG_HOME");
  for (const folder of [".claude", ".agents"]) {
    expect(read(project, `${folder}/skills/${skill}`)).toBe(read(checkout, `skills/${skill}`));
  }

  const second = await run(project);
  expect(listed(second.stdout, "present")).toEqual(added);
  expect(snapshot(project)).toEqual(after);
});

test.each([
  [{}, [], ["claude"]],
  [{ ".cursor/rules/a.mdc": "", "AGENTS.md": "" }, [], ["cursor", "codex"]],
  [{ "CLAUDE.md": "" }, ["--client", "Codex"], ["codex"]],
  [{ "CLAUDE.md": "" }, ["--client", "none"], []],
])("the clients for %j and %j are %j", async (files, args, expected) => {
  const project = makeProject(files);
  expect((await run(project, args)).exitCode).toBe(0);
  expect(configured(project)).toEqual(expected);
});

test.each([
  [["--client", "constructor"], "Give one of claude, cursor, codex"],
  [["--root", "Assets"], "does not hold"],
  [["--update-package"], "contradicts --no-package"],
])("%j is bad usage", async (args, message) => {
  const project = makeProject({});
  const { stderr, exitCode } = await run(project, args);
  expect(stderr).toContain(message);
  expect([exitCode, configured(project)]).toEqual([2, []]);
});

test("an edited skill is kept, and one that git gave other line ends is not taken for edited", async () => {
  const files = {
    [`.claude/skills/${skill}`]: "Mine.",
    [`.agents/skills/${skill}`]: read(checkout, `skills/${skill}`).replaceAll("\n", "\r\n"),
  };
  const project = makeProject(files);
  const { stdout } = await run(project, everyClient);
  expect(stdout).toMatch(
    /kept +\.claude\/skills\/playproof-test-loop.*present +\.agents\/skills\/playproof-test-loop/s,
  );
  for (const [file, text] of Object.entries(files)) expect(read(project, file)).toBe(text);
});

describe("a project in a sub-folder of the repository", () => {
  test("uses the folder that already has an agent's files", async () => {
    const top = makeRepository({ "CLAUDE.md": "", ".cursorrules": "" });
    await run(join(top, "games/My Game"));
    expect(entryOf(top, "claude").args).toEqual(["mcp", "./games/My Game"]);
    expect(entryOf(top, "cursor").args).toEqual(["mcp", `${workspace}/games/My Game`]);
  });

  test.each([
    [".", ["games/My Game"], ".", ["mcp", "./games/My Game"]],
    ["games/My Game", [], "games/My Game", ["mcp"]],
    ["games/My Game", ["--root", ".."], "games", ["mcp", "./My Game"]],
  ])("with none, from %j with %j, uses %j", async (cwd, args, root, expected) => {
    const top = makeRepository();
    await run(join(top, cwd), args);
    expect(entryOf(join(top, root), "claude").args).toEqual(expected);
  });

  test("never uses the home folder, even one that is kept in git", async () => {
    const home = makeRepository({ ".codex/config.toml": "" });
    await run(home, ["games/My Game"], { ...machine(), HOME: home, USERPROFILE: home });
    expect(read(home, ".codex/config.toml")).toBe("");
    expect(configured(join(home, "games/My Game"))).toEqual(["claude"]);
  });
});

describe("the command", () => {
  test("is the installed script when a package.json depends on Playproof", async () => {
    const top = makeRepository({ "package.json": { devDependencies: { playproof: "file:tools/playproof.tgz" } } });
    const project = join(top, "games/My Game");
    const script = "node_modules/playproof/bin/playproof.js";
    expect((await run(project, everyClient)).stdout).toMatch(/which is not there.*Run npm install\./s);
    expect(entryOf(project, "claude")).toMatchObject({ command: "node", args: [`./../../${script}`, "mcp"] });
    expect(entryOf(project, "cursor").args).toEqual([`${workspace}/../../${script}`, "mcp", workspace]);
    writeFiles(top, { [script]: "" });
    expect((await run(project)).stdout).not.toContain("warning");
  });

  test("is reported when it is not on PATH", async () => {
    const { stdout, exitCode } = await run(makeProject({ ".git": "" }), [], machine({ installed: false }));
    expect(stdout).toContain("runs playproof, which is not on PATH");
    expect(exitCode).toBe(0);
  });

  test("is looked for as each system does, but not where npm lends it for one run", () => {
    const windows = { PATH: '"C:\\Users\\É B\\npm";;D:\\game\\node_modules\\.bin', PATHEXT: ".EXE;.CMD" };
    expect(placesOnPath("p", windows, "win32")).toEqual(["C:\\Users\\É B\\npm\\p.EXE", "C:\\Users\\É B\\npm\\p.CMD"]);
    expect(placesOnPath("p", { PATH: "/game/node_modules/.bin:.:/opt/bin" }, "darwin")).toEqual(["/opt/bin/p"]);
  });
});

test("what git would ignore is reported with its rule, in a dry run too", async () => {
  const project = makeProject({ ".gitignore": "*.json\n!/.mcp.json\n.claude/\n" });
  await git(project, "init");
  const { stdout } = await run(project, [...everyClient, "--dry-run"]);
  expect(stdout.match(/git-ignored/g)).toHaveLength(5);
  expect(stdout).toMatch(/\.claude\/ at \.gitignore:3.*\.cursor\/mcp\.json.*\*\.json at \.gitignore:1/s);
});
