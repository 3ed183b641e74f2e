import { sceneLoaded } from "./api.js";
import type { Box, CanvasWidget, Engine } from "./exposure.js";
import { overlapOf } from "./screen.js";

// The part of Phaser 3 and 4 that is used here, so that the bridge does not depend on it.

interface PhaserGame {
  isRunning: boolean;
  canvas: HTMLCanvasElement;
  scene: { scenes: readonly object[] };
}

interface Scene {
  sys: {
    settings: { key: string; status: number; visible: boolean };
    events: { on(event: string, listener: () => void): unknown };
  };
  children: { list: GameObject[] };
  cameras: { cameras: Camera[] };
  input?: { enabled: boolean };
}

interface Camera extends Box {
  visible: boolean;
  alpha: number;
  scrollX: number;
  scrollY: number;
  zoomX: number;
  zoomY: number;
  originX: number;
  originY: number;
  fadeEffect?: { isComplete: boolean; alpha: number };
}

interface GameObject {
  name: string;
  type: string;
  text?: unknown;
  alpha?: number;
  scrollFactorX?: number;
  scrollFactorY?: number;
  /** Of a Container or a Layer. */
  list?: GameObject[];
  input?: { enabled: boolean } | null;
  data?: { list: object } | null;
  willRender(camera: Camera): boolean;
  getBounds?(): Box;
}

/** Of `Phaser.Scenes`. */
const [LOADING, RUNNING, SLEEPING] = [3, 5, 7];
/** Phaser keeps these behind getters. */
const KEPT_FIELDS = ["visible", "alpha", "depth", "rotation", "scaleX", "scaleY", "text"];
/** Its machinery, which leads to the whole engine or differs between runs. Any other field may be the game's own. */
const MACHINERY = new Set(
  `_events _eventsCount _sysEvents scene displayList parentContainer list input body data anims texture frame renderer canvas
  context style padding splitRegExp geom localTransform tempTransformMatrix pathData pathIndexes commandBuffer mask filters
  filterCamera customRenderNodes defaultRenderNodes renderNodeData pipeline defaultPipeline pipelineData postPipelines
  postPipelineData preFX postFX displayTexture displayFrame currentFrame fillCanvas fillContext fillPattern fillPathCache
  fontData _renderSteps _crop _tempLine _bounds _text _textureKey _displayTextureKey _displayOriginX _displayOriginY _alpha
  _visible _depth _rotation _scaleX _scaleY dirty tabIndex renderFlags cameraFilter vertexRoundMode ignoreDestroy`.split(
    /\s+/,
  ),
);

/** Gives the bridge a Phaser game's scenes, and the texts and interactive objects that they draw. */
export function phaser(game: PhaserGame): Engine {
  const heard = new WeakSet<Scene>();
  const scenesFrom = (status: number) => {
    const all = game.scene.scenes as Scene[];
    // A restart ends within a frame, so no list of scenes shows it.
    for (const scene of all.filter((each) => !heard.has(each))) {
      heard.add(scene);
      scene.sys.events.on("create", () => sceneLoaded(scene.sys.settings.key));
    }
    return all.filter(({ sys }) => sys.settings.status >= status && sys.settings.status < SLEEPING);
  };
  return {
    hasStarted: () =>
      game.isRunning && scenesFrom(RUNNING).length > 0 && scenesFrom(LOADING).length === scenesFrom(RUNNING).length,
    scenes: () => scenesFrom(RUNNING).map(({ sys }) => sys.settings.key),
    canvas: () => game.canvas,
    widgets: () => scenesFrom(LOADING).flatMap(widgetsOf),
    stateOf: (object) => (object === game || isScene(object) ? {} : isGameObject(object) ? stateOf(object) : undefined),
  };
}

function widgetsOf(scene: Scene): CanvasWidget[] {
  const { key, status, visible } = scene.sys.settings;
  const takesInput = status === RUNNING && scene.input?.enabled;
  const cameras = visible ? scene.cameras.cameras.filter(isLooking) : [];

  const walk = (object: GameObject, parentPath: string, holders: GameObject[]): CanvasWidget[] => {
    const line = [...holders, object];
    const drawing = cameras.filter((camera) => line.every((each) => each.willRender(camera) && each.alpha !== 0));
    if (drawing.length === 0) return [];
    const path = `${parentPath}/${object.name || object.type}`;
    const beneath = (object.list ?? []).flatMap((child) => walk(child, object.name ? path : parentPath, line));
    const text = typeof object.text === "string" ? object.text : "";
    const bounds = (text || object.input) && drawing.map((camera) => seenBy(camera, line)).find(Boolean);
    if (!bounds) return beneath;
    const clicks = object.input ? (object.input.enabled && takesInput ? "taken" : "disabled") : undefined;
    return [{ path, text, bounds, clicks }, ...beneath];
  };
  return scene.children.list.flatMap((object) => walk(object, key, []));
}

function isLooking({ visible, alpha, fadeEffect }: Camera): boolean {
  return visible && alpha > 0 && !(fadeEffect?.isComplete && fadeEffect.alpha === 1);
}

/** @param line An object, after the containers that hold it. */
function seenBy(camera: Camera, line: GameObject[]): Box | undefined {
  const world = line.at(-1)?.getBounds?.();
  if (!world) return undefined;
  const factor = (axis: "scrollFactorX" | "scrollFactorY") =>
    line.reduce((product, each) => product * (each[axis] ?? 1), 1);
  const [pivotX, pivotY] = [camera.originX * camera.width, camera.originY * camera.height];
  const box = {
    x: camera.x + pivotX + (world.x - camera.scrollX * factor("scrollFactorX") - pivotX) * camera.zoomX,
    y: camera.y + pivotY + (world.y - camera.scrollY * factor("scrollFactorY") - pivotY) * camera.zoomY,
    width: world.width * camera.zoomX,
    height: world.height * camera.zoomY,
  };
  return overlapOf(box, camera);
}

function isScene(object: object): boolean {
  return "sys" in object && Reflect.get(Object(object.sys), "scene") === object;
}

function isGameObject(object: object): object is GameObject {
  return "willRender" in object && "renderFlags" in object;
}

function stateOf(object: GameObject): Record<string, unknown> {
  const own = Object.entries(object).filter(([name]) => !MACHINERY.has(name));
  const kept = KEPT_FIELDS.map((name) => [name, Reflect.get(object, name)]);
  return { ...Object.fromEntries([...own, ...kept]), data: object.data?.list };
}
