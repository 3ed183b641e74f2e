import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { orUndefined } from "../../shared/or-undefined.js";
import type { Problem } from "../../shared/problem.js";
import { plural, someOf } from "../../shared/wording.js";
import { UnityYaml } from "../unity-yaml.js";
import { type Expected, expectedBy, readAxes } from "./expected.js";
import { lineOf, textAt, type WorldsSdk } from "./sdk.js";

const SPATIALIZER = "OculusSpatializer";
/** Unity does not let the first three be renamed. */
const FIRST_OWN_LAYER = 3;

interface Setting {
  name: string;
  file: string;
  key: string;
  /** What is wrong, false if nothing is, or undefined if that cannot be told. */
  judge(yaml: UnityYaml, expected: Expected): string | false | undefined;
  fix: string;
}

/** The five that ClientSim checks as it starts. */
const SETTINGS: Setting[] = [
  {
    name: "input handling",
    file: "ProjectSettings",
    key: "activeInputHandler",
    judge: (yaml) =>
      yaml.scalar("activeInputHandler") === "1" && "Active Input Handling leaves out the old Input Manager",
    // ClientSim's own button for this writes the value that it rejects.
    fix: "In Project Settings > Player, set it to Both.",
  },
  {
    name: "audio",
    file: "AudioManager",
    key: "m_SpatializerPlugin",
    judge(yaml) {
      const plugins = ["m_SpatializerPlugin", "m_AmbisonicDecoderPlugin"].map((key) => yaml.scalar(key));
      if (plugins.includes(undefined)) return undefined;
      return (
        plugins.some((plugin) => plugin !== SPATIALIZER) && `The audio spatializer or decoder is not ${SPATIALIZER}`
      );
    },
    fix: "In VRChat SDK > ClientSim, press Set Audio Spatializer.",
  },
  {
    name: "input axes",
    file: "InputManager",
    key: "m_Axes",
    judge(yaml, { axisCount, axes: wanted }) {
      const axes = readAxes(yaml);
      if (!axes || axisCount === undefined) return undefined;
      if (axes.length !== axisCount)
        return `There are ${plural(axes.length, "input axis", "input axes")}, and VRChat has ${axisCount}`;
      const differing = axes.filter((axis, index) => wanted && !isDeepStrictEqual(axis, wanted[index]));
      return (
        differing.length > 0 &&
        `These input axes are not VRChat's: ${someOf(differing.map(({ m_Name }) => String(m_Name)))}`
      );
    },
    fix: "In VRChat SDK > ClientSim, press Apply VRChat Input Axes. That replaces all of yours.",
  },
  {
    name: "layers",
    file: "TagManager",
    key: "layers",
    judge(yaml, { layers: wanted }) {
      const layers = yaml.collection("layers", z.array(z.string()));
      if (!layers || !wanted) return undefined;
      const wrong = wanted.flatMap((name, index) =>
        index < FIRST_OWN_LAYER || layers[index] === name ? [] : `${index} must be ${name}`,
      );
      return wrong.length > 0 && `The layers are not VRChat's: ${someOf(wrong)}`;
    },
    fix: "In VRChat SDK > Show Control Panel > Builder, press Setup Layers for VRChat.",
  },
  {
    name: "collision matrix",
    file: "DynamicsManager",
    key: "m_LayerCollisionMatrix",
    judge(yaml, { collisions }) {
      const rows = Buffer.from(yaml.scalar("m_LayerCollisionMatrix") ?? "", "hex");
      if (rows.length !== 32 * 4 || !collisions) return undefined;
      const differs = (layer: number, other: number) =>
        (((rows.readUInt32LE(layer * 4) ^ Number(collisions[layer])) >> other) & 1) === 1;
      const layers = [...collisions.keys()];
      const pairs = layers.flatMap((layer) => layers.slice(layer).filter((other) => differs(layer, other)));
      return (
        pairs.length > 0 && `The collision matrix differs from VRChat's in ${plural(pairs.length, "pair")} of layers`
      );
    },
    fix: "In VRChat SDK > Show Control Panel > Builder, press Setup Collision Matrix.",
  },
];

/** Those that the files show to be wrong, and the names of those of which they tell nothing. */
export function checkSettings(sdk: WorldsSdk): { problems: Problem[]; unchecked: string[] } {
  const expected = expectedBy(sdk);
  const [problems, unchecked]: [Problem[], string[]] = [[], []];
  for (const { name, file: base, key, judge, fix } of SETTINGS) {
    const file = `ProjectSettings/${base}.asset`;
    const text = textAt(sdk.root, file) ?? "";
    const fault = text ? orUndefined(() => judge(new UnityYaml(text), expected)) : undefined;
    if (fault === undefined) unchecked.push(name);
    if (fault)
      problems.push({
        code: "vrchat-setting",
        file,
        line: lineOf(text, ` ${key}`),
        message: `${fault}, so a test cannot start ClientSim.`,
        hint: fix,
      });
  }
  return { problems, unchecked };
}
