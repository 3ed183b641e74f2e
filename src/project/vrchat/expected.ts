import { z } from "zod";
import { orUndefined } from "../../shared/or-undefined.js";
import { UnityYaml } from "../unity-yaml.js";
import { compareSdk, OLDEST_SDK, textAt, WORLDS, type WorldsSdk } from "./sdk.js";

/** Those above are the world's own. */
const LAYER_COUNT = 22;

const AXES = `Packages/${WORLDS}/Integrations/ClientSim/Editor/Resources/ClientSimInputManager.asset`;
const LAYERS = "Packages/com.vrchat.base/Runtime/VRCSDK/Dependencies/VRChat/Resources/VRCProjectSettings.prefab";
const AXIS_TEXTS = [
  "m_Name",
  "descriptiveName",
  "descriptiveNegativeName",
  "negativeButton",
  "positiveButton",
  "altNegativeButton",
  "altPositiveButton",
];
const AXIS_NUMBERS = ["gravity", "dead", "sensitivity", "snap", "invert", "type", "axis", "joyNum"];

type Axis = Record<string, string | number>;

/** What an SDK wants of a project's settings, as far as that is known. */
export interface Expected {
  axisCount?: number;
  axes?: Axis[];
  layers?: string[];
  /** For each layer, a bit for each that it collides with. */
  collisions?: number[];
}

/** The layers have changed twice before the oldest of these, so nothing is assumed of a later version. */
const KNOWN = {
  upTo: "3.10.3",
  axisCount: 86,
  layers: [
    ...["Default", "TransparentFX", "Ignore Raycast", "Item", "Water", "UI", "reserved6", "reserved7", "Interactive"],
    ...["Player", "PlayerLocal", "Environment", "UiMenu", "Pickup", "PickupNoEnvironment", "StereoLeft", "StereoRight"],
    ...["Walkthrough", "MirrorReflection", "InternalUI", "HardwareObjects", "reserved4"],
  ],
  collisions: [
    0x37afd7, 0x37afd7, 0x37afd7, 0x000008, 0x37afd7, 0x0000c0, 0x3ffff7, 0x3ffff7, 0x37afd7, 0x3409d7, 0x3409d7,
    0x37afd7, 0x0000c0, 0x03e9d7, 0x0020c0, 0x37a9d7, 0x37a9d7, 0x37a9d7, 0x378fd7, 0x0000c0, 0x378fd7, 0x378fd7,
  ],
};

/** From the installed SDK's own files. A clone usually lacks those, and then only a known version tells. */
export function expectedBy(sdk: WorldsSdk): Expected {
  const isKnown = (compareSdk(sdk, OLDEST_SDK) ?? -1) >= 0 && (compareSdk(sdk, KNOWN.upTo) ?? 1) <= 0;
  const read = <Value>(path: string, parse: (yaml: UnityYaml) => Value) =>
    orUndefined(() => parse(new UnityYaml(textAt(sdk.root, path) ?? "")));
  const axes = read(AXES, readAxes);
  return { ...(isKnown && KNOWN), ...(axes && { axes, axisCount: axes.length }), ...read(LAYERS, readLayers) };
}

export function readAxes(yaml: UnityYaml): Axis[] | undefined {
  return yaml.collection("m_Axes", z.array(z.record(z.string(), z.string())))?.map((axis) =>
    Object.fromEntries([
      ...AXIS_TEXTS.map((name) => [name, axis[name] ?? ""]),
      // Unity has written one float with different numbers of digits.
      ...AXIS_NUMBERS.map((name) => [name, Number(Number(axis[name] ?? 0).toPrecision(6))]),
    ]),
  );
}

function readLayers(yaml: UnityYaml): Expected | undefined {
  const layers = yaml.collection("layers", z.array(z.string()));
  // One byte for each pair of Unity's 32 layers.
  const pairs = Buffer.from(yaml.scalar("layerCollisionArr") ?? "", "hex");
  if (layers?.length !== LAYER_COUNT || pairs.length !== 32 * 32) return undefined;
  const rowOf = (layer: number) =>
    layers.reduce((row, _, other) => row | (Number(pairs[layer * 32 + other] !== 0) << other), 0);
  return { layers, collisions: layers.map((_, layer) => rowOf(layer)) };
}
