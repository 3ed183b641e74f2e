import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { listTools, toolNamed } from "../../dist/node/operations/tools.js";
import { playproof } from "../support/cli.js";
import { checkout } from "../support/example.js";
import { read } from "./helpers.js";

const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const toolNames = listTools().map(({ name }) => name);
const tools = toolNames.map(toolNamed);
const inputs = tools.map(({ input }) => z.toJSONSchema(input, { io: "input" }));
const outputs = tools.map(({ output }) => z.toJSONSchema(output));
const sources = readdirSync(join(checkout, "src"), { recursive: true }).filter((file) => file.endsWith(".ts"));
const source = sources.map((file) => read(checkout, `src/${file}`)).join("\n");
const help = {};

beforeAll(async () => {
  for (const command of ["test", "run-tool", "game", "smoke", "init"])
    help[command] = (await playproof([command, "--help"])).stdout;
});

describe.each(readdirSync(join(checkout, "skills")))("%s", (name) => {
  const [, frontMatter, body] = /^---\n(.*?)\n---\n(.*)$/s.exec(read(checkout, `skills/${name}/SKILL.md`));
  const spans = captures(body.replace(/```.*?```/gs, ""), /`([^`]+)`/g);

  test("has the front matter that clients ask for, and is short", () => {
    expect(parse(frontMatter)).toEqual({ name, description: expect.stringMatching(/^.{40,1024}$/) });
    expect(name).toMatch(/^playproof(-[a-z]+)+$/);
    expect(body.length).toBeLessThan(5000);
  });

  test("names only real commands and flags", () => {
    const lines = captures(body, /(?:^|`)playproof ([^`\n]+)/gm);
    expect(lines).not.toEqual([]);
    for (const line of lines) {
      const [command, tool] = line.split(" ");
      expect(Object.keys(help)).toContain(command);
      if (command === "run-tool" && tool) expect(toolNames).toContain(tool);
      for (const flag of captures(line, /(--[a-z-]+)/g)) expect(help[command]).toContain(`  ${flag} `);
    }
    for (const flag of spans.filter((span) => span.startsWith("--"))) expect(help.test).toContain(`  ${flag} `);
  });

  test("gives only arguments that a tool accepts", () => {
    const examples = captures(body, /[`'](\{".*?\}|"\w+": "?\w+"?)[`']/g);
    expect(examples).not.toEqual([]);
    for (const example of examples) {
      const input = JSON.parse(example.startsWith("{") ? example : `{${example}}`);
      const takers = tools.filter((tool) => tool.input.partial().strict().safeParse(input).success);
      expect(takers, example).not.toEqual([]);
    }
  });

  test("names only real tools, problem codes, arguments and fields", () => {
    const codes = spans.filter((span) => /^[a-z]+(-[a-z]+)+$/.test(span) && !toolNames.includes(span));
    expect(codes.filter((code) => !source.includes(`"${code}"`))).toEqual([]);

    // The other single words of the second skill are C# names, and must agree with the manual.
    const known = JSON.stringify([toolNames, inputs, outputs, "playproof", "Processing"]);
    const manual = [
      "headless",
      "running",
      "engine-maths",
      "engine-objects",
      "engine-services",
      "engine-content",
      "content-assertions",
      "vrchat",
    ]
      .map((page) => read(checkout, `docs/${page}.md`))
      .join();
    const isUnitys = (word) => name === "playproof-headless-tests" && new RegExp(`\\b${word}\\b`).test(manual);
    // The replies of the game's tools have no full schema, so their fields, statuses and codes are looked up in the source.
    const isOfGame = (word) =>
      /game|save/.test(name) && new RegExp(`\\b${word}:|"${word.replace(/\B[A-Z]/g, "-$&")}"`, "i").test(source);
    const words = spans.filter((span) => /^\w+$/.test(span) && !isOfGame(span));
    expect(words.filter((word) => !known.includes(`"${word}"`) && !isUnitys(word))).toEqual([]);
  });
});
