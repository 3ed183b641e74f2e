import { describe } from "vitest";
import { conformance } from "../../dist/node/conformance/suite.js";
import { makeNodeGame, makePageGame, noBrowser } from "../web/games.js";
import { makeLab, runtimes } from "./lab.js";

describe.for(runtimes)("the C# bridge on %s", (runtime) => {
  conformance({ project: () => makeLab({ runtime, bug: "probe" }), hasScreen: true });
});

describe("the TypeScript bridge in Node", () => {
  conformance({ project: async () => makeNodeGame(), hasScreen: false });
});

describe.skipIf(noBrowser)(`the TypeScript bridge in a browser${noBrowser ? `: ${noBrowser}` : ""}`, () => {
  conformance({ project: async () => makePageGame(), hasScreen: true });
});
