export {
  command,
  expose,
  predicate,
  refuse,
  sandbox,
  saveFinished,
  sceneLoaded,
  shouldUpdate,
  state,
  track,
} from "./api.js";
export type { Box, CanvasWidget, Engine, Exposure, Member, Parameter } from "./exposure.js";
export { phaser } from "./phaser.js";
