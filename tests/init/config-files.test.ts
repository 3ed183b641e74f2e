import { chmodSync, mkdirSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { jsonConfig } from "../../dist/node/operations/init/json-config.js";
import { tomlConfig } from "../../dist/node/operations/init/toml-config.js";
import { makeFolder, makeProject } from "../support/project.js";
import { entryOf, everyClient, init, read, snapshot } from "./helpers.js";

const entry = { command: "playproof", args: ["mcp", './Gäme "2"'] };
const onWindows = process.platform === "win32";

/** Whether `after` is `before` with one piece of text put in. */
function isInsertion(before, after) {
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  return after.length > before.length && after.endsWith(before.slice(shared));
}

describe("the entry is one insertion", () => {
  test.each([
    "",
    " \n",
    "{}",
    "{\n}\n",
    "// only a comment",
    "{ /* nothing */ }",
    "{ // nothing\n}",
    '{"mcpServers":{}}',
    '{"mcpServers":{"a":{"command":"x"}}}',
    '{\n  "$schema": "s",\n  "big": 12345678901234567890\n}',
    '{ "mcpServers": { /* a */ "a": {},\n "b": {}, }, }',
    '{\n  "mcpServers": {\n    // "playproof": {}\n  }\n}',
    '{"mcpServers": {"playproof": {}}, "mcpServers": {"last": {}}}',
    '{"other": {"mcpServers": {"playproof": {}}}}',
  ])("in the JSON %j", (text) => {
    expect(jsonConfig.find(text, "playproof")).toBeUndefined();
    const added = jsonConfig.add(text, "playproof", entry, "\n");
    const errors = [];
    const before = parseJsonc(text) ?? {};
    const mcpServers = { ...before.mcpServers, playproof: entry };
    expect(parseJsonc(added, errors, { allowTrailingComma: true })).toEqual({ ...before, mcpServers });
    expect(errors).toEqual([]);
    expect(isInsertion(text, added)).toBe(true);
  });

  test("in any JSON, which stays strict JSON", () => {
    const object = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 });
    const style = [fc.constantFrom("", " ", "    ", "\t"), fc.constantFrom("\n", "\r\n")];
    const holds = (others, mcpServers, indent, eol) => {
      const text = JSON.stringify({ ...others, mcpServers }, null, indent).replaceAll("\n", eol);
      const added = jsonConfig.add(text, "playproof", entry, eol);
      const before = JSON.parse(text);
      expect(JSON.parse(added)).toEqual({ ...before, mcpServers: { ...before.mcpServers, playproof: entry } });
      expect(isInsertion(text, added)).toBe(true);
    };
    fc.assert(fc.property(object, fc.option(object, { nil: undefined }), ...style, holds), { seed: 1, numRuns: 300 });
  });

  test.each([
    "",
    "# no line end",
    "limit = 9007199254740993\n",
    '[mcp_servers.a]\ncommand = "x"\n\n[[hooks]]\nb = 1',
    'mcp_servers.a.command = "x"\n',
    '[mcp_servers]\na = { command = "x" }\n',
    'note = """\n[mcp_servers.playproof]\n"""\n',
  ])("in the TOML %j", (text) => {
    expect(tomlConfig.find(text, "playproof")).toBeUndefined();
    const added = tomlConfig.add(text, "playproof", entry, "\n");
    const [before, after] = [text, added].map((each) => parseToml(each, { integersAsBigInt: true }));
    expect(after).toEqual({ ...before, mcp_servers: { ...before.mcp_servers, playproof: entry } });
    expect(added.startsWith(text)).toBe(true);
  });
});

test("files keep their byte-order mark, line ends, indentation, comments and permissions", async () => {
  const head = '\uFEFF{\r\n\t"mcpServers": { // ours\r\n';
  const tail = '\t\t"zeta":   {"command":"é"} /* last */\r\n\t}\r\n}';
  const toml = "\uFEFF# réglages\r\nmodel   = 'x'\r\n";
  const project = makeProject({ ".mcp.json": head + tail, ".codex/config.toml": toml });
  chmodSync(join(project, ".mcp.json"), 0o600);

  expect((await init(project, ["--no-package"])).exitCode).toBe(0);
  const lines = [
    '"playproof": {',
    '\t"type": "stdio",',
    '\t"command": "playproof",',
    '\t"args": [',
    '\t\t"mcp"',
    "\t]",
    "},",
  ];
  expect(read(project, ".mcp.json")).toBe(head + lines.map((line) => `\t\t${line}\r\n`).join("") + tail);
  expect(read(project, ".codex/config.toml").startsWith(`${toml}\r\n[mcp_servers.playproof]\r\n`)).toBe(true);
  expect(read(project, ".codex/config.toml")).not.toMatch(/(?<!\r)\n/);
  if (!onWindows) expect(statSync(join(project, ".mcp.json")).mode & 0o777).toBe(0o600);
  expect((await init(project, ["--no-package"])).stdout).not.toMatch(/added|kept/);
});

test("what cannot take the entry is kept and reported, and an entry with more settings counts as present", async () => {
  const files = {
    ".mcp.json": '{"mcpServers": {"playproof": {"command": "mine"}}}',
    ".cursor/mcp.json": `{"mcpServers": {"playproof": {"command": "playproof", "args": ["mcp", "\${workspaceFolder}"], "env": {}}}}`,
    ".codex/config.toml": 'mcp_servers = { a = { command = "x" } }\n',
  };
  const project = makeProject(files);
  const { stdout, exitCode } = await init(project, ["--no-package"]);
  expect(exitCode).toBe(0);
  expect(snapshot(project)).toMatchObject(files);
  expect(stdout).toMatch(/kept +\.mcp\.json.*present +\.cursor\/mcp\.json.*kept +\.codex\/config\.toml/s);
  expect(stdout).toMatch(/different entry named playproof.*"playproof" with the arguments \["mcp"\].*inline table/s);
});

test("a read-only file, as Perforce leaves it, is kept", async () => {
  const project = makeProject({ ".mcp.json": "{}" });
  chmodSync(join(project, ".mcp.json"), 0o444);
  expect((await init(project, ["--no-package"])).stdout).toContain("It is read-only.");
  expect(read(project, ".mcp.json")).toBe("{}");
});

test.each([
  [".cursor/mcp.json", '{\r\n"a": 1\r\n"b": 2}', /\.cursor\/mcp\.json:3: .*comma expected/],
  [".cursor/mcp.json", '{\n"mcpServers": []}', /\.cursor\/mcp\.json:2: .*must be an object/],
  [".cursor/mcp.json", "[".repeat(200_000), /\.cursor\/mcp\.json: .*nested/],
  [".cursor/mcp.json", Buffer.from("\uFEFF{}", "utf16le"), /\.cursor\/mcp\.json: .*UTF-16/],
  [".codex/config.toml", "a = 1\n<<<<<<< HEAD\n", /\.codex\/config\.toml:2: .*not valid TOML/],
  [".codex/config.toml", "a = 1\n[[mcp_servers]]\n", /\.codex\/config\.toml:2: .*must be a table/],
  [".codex/config.toml", Buffer.from("a = 1\n# é\n", "latin1"), /\.codex\/config\.toml:2: .*not saved as UTF-8/],
  [".codex", "", /\.codex: .*A file is in the place of this folder/],
  ["package.json", '{\n"devDependencies": {"playproof": "x",}}', /package\.json:2: .*not valid JSON/],
])("nothing at all changes when %s cannot be used (%#)", async (file, content, message) => {
  const project = makeProject({ [file]: content });
  const before = snapshot(project);
  const { stderr, exitCode } = await init(makeFolder(), [...everyClient, "--no-package", project]);
  expect(stderr).toMatch(message);
  expect(exitCode).toBe(2);
  expect(snapshot(project)).toEqual(before);
});

describe.skipIf(onWindows)("links", () => {
  test("what clients share through a link is written once, and stays a link", async () => {
    const project = makeProject({ ".cursor/mcp.json": "{}", ".agents/skills/.keep": "" });
    mkdirSync(join(project, ".claude"));
    symlinkSync("../.agents/skills", join(project, ".claude/skills"));
    symlinkSync(".cursor/mcp.json", join(project, ".mcp.json"));
    const { stdout, exitCode } = await init(project, ["--no-package"]);
    expect(exitCode).toBe(0);
    expect(stdout).not.toContain("kept");
    expect(readlinkSync(join(project, ".mcp.json"))).toBe(".cursor/mcp.json");
    expect(entryOf(project, "cursor").args).toEqual(["mcp"]);
    expect(read(project, ".agents/skills/playproof-test-loop/SKILL.md")).toContain("tests-run");
  });

  test("nothing is written through a link that leaves the project or leads nowhere", async () => {
    const personal = makeFolder({ "mcp.json": "{}" });
    const project = makeProject({});
    symlinkSync(personal, join(project, ".cursor"));
    symlinkSync("gone.json", join(project, ".mcp.json"));
    const { stdout } = await init(project, [...everyClient, "--no-package"]);
    expect(stdout).toMatch(/kept +\.mcp\.json.*kept +\.cursor\/mcp\.json/s);
    expect(snapshot(personal)).toEqual({ "mcp.json": "{}" });
    expect(readlinkSync(join(project, ".mcp.json"))).toBe("gone.json");
  });
});
