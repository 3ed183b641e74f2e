// `playproof/bridge` in a game that runs in Node.
import { driveWith } from "../bridge/api.js";
import { startInNode } from "./node-game.js";

driveWith(startInNode);

export * from "../bridge/surface.js";
