import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { sandbox } from "playproof/bridge";
import { exposeProbe } from "./probe.js";

const slot = `${sandbox()}/counter`;
exposeProbe({
  nextFrame: () => delay(10),
  read: () => readFileSync(slot, "utf8"),
  write: (text) => writeFileSync(slot, text),
});
