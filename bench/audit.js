// Times the static audit against a cold compile: of the project that is named, or of generated games of two sizes.
import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const bin = fileURLToPath(new URL("../bin/playproof.js", import.meta.url));
const METHODS = 20;
const each = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join("\n");

/** Each system is a part of the state, its rules, a screen with findings, and tests: about 330 lines. */
function generate(root, systems) {
  const files = {
    "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 6000.0.40f1",
    "Packages/manifest.json": '{ "dependencies": { "com.unity.test-framework": "1.4.6" } }',
    "Assets/Simulation/World.cs": `public class World {\n${each(systems, (n) => `public Part${n} Part${n} = new();`)}\n}`,
    "Assets/Simulation/Gateway.cs": `public class Gateway { public World State = new();
      ${each(systems, (n) => `public void Act${n}() => Rules${n}.Step0(State);`)}\n}`,
  };
  for (let n = 0; n < systems; n++) {
    const step = (m) => `public static void Step${m}(World world) {
      var part = world.Part${n};
      foreach (var item in part.Items) {
        if (item > ${m}) part.Total += item * ${m};
      }
      part.Items.Add(System.Math.Max(part.Total, ${m}));
      ${m + 1 < METHODS ? `Step${m + 1}(world);` : ""}
    }`;
    const show = (m) => `void Show${m}() {
      var total = game.State.Part${n}.Total + ${m};
      transform.position = new Vector3(total, Time.deltaTime, 0);
      Debug.Log($"{total} of {game.State.Part${n}.Items.Count}");
      if (total > 9) game.Act${n}();
    }`;
    files[`Assets/Simulation/${n}/Part${n}.cs`] =
      `public class Part${n} { public int Total; public System.Collections.Generic.List<int> Items = new(); }
      public static class Rules${n} {\n${each(METHODS, step)}\n}`;
    files[`Assets/Screens/${n}/Screen${n}.cs`] = `using UnityEngine;
      public class Screen${n} : MonoBehaviour { Gateway game; static int opened;
      void Open() { opened++; Rules${n}.Step0(game.State); }\n${each(METHODS, show)}\n}`;
    files[`Assets/Editor/Tests${n}.cs`] = `using NUnit.Framework; public class Tests${n} {
      ${each(METHODS, (m) => `[Test] public void Steps${m}() {\n Rules${n}.Step${m}(new World()); }`)}\n}`;
  }
  for (const [index, [path, text]] of Object.entries(files).entries()) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
    if (path.endsWith(".cs")) writeFileSync(join(root, `${path}.meta`), `guid: ${String(index).padStart(32, "0")}\n`);
  }
  return `${Object.values(files).join("\n").split("\n").length} lines`;
}

function median(rounds, prepare, args) {
  const times = Array.from({ length: rounds }, () => {
    prepare();
    const began = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...args], {
      encoding: "utf8",
      maxBuffer: 1e9,
    });
    if (status > 1) throw new Error(`${args.join(" ")} exited ${status}\n${stdout.slice(-2000)}${stderr}`);
    return (performance.now() - began) / 1000;
  });
  return times.sort((a, b) => a - b)[Math.floor(rounds / 2)];
}

function measure(rounds, make) {
  const root = mkdtempSync(join(tmpdir(), "playproof-bench-"));
  try {
    const name = make(root);
    const scripts = readdirSync(join(root, "Assets"), { recursive: true }).filter((path) => path.endsWith(".cs"));
    const edited = join(root, "Assets", scripts.find((path) => path.includes("Simulation")) ?? scripts[0]);
    const clear = () => rmSync(join(root, "Library", "Playproof"), { recursive: true, force: true });
    const audit = ["audit", "--static", root];
    const times = {
      "cold compile": median(rounds, clear, ["test", "--headless", "--list", root]),
      "cold audit": median(rounds, clear, audit),
      "audit after an edit": median(rounds, () => appendFileSync(edited, "\n// edited"), audit),
      "warm audit": median(rounds, () => {}, audit),
    };
    console.log(
      `${name}: ${Object.entries(times)
        .map(([step, seconds]) => `${step} ${seconds.toFixed(2)} s`)
        .join(", ")}`,
    );
    return times;
  } finally {
    rmSync(root, { recursive: true });
  }
}

const [project] = process.argv.slice(2);
if (project) {
  measure(3, (root) => {
    cpSync(project, root, { recursive: true });
    return basename(project);
  });
} else {
  const small = measure(3, (root) => generate(root, 150));
  // Each cold step takes minutes at this size.
  const large = measure(1, (root) => generate(root, 1500));
  const ratios = Object.keys(small).map((step) => `${step} ${(large[step] / small[step]).toFixed(1)}`);
  console.log(`Times as long for ten times the source: ${ratios.join(", ")}`);
}
