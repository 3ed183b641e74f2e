// `playproof/bridge` in a development build for the browser.
import { driveWith } from "./api.js";
import { startInPage } from "./page.js";

driveWith(startInPage);

export * from "./surface.js";
