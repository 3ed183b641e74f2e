import type { Rule } from "./rule.js";
import { assemblyGraph } from "./rules/assembly-graph.js";
import { brokenAsset } from "./rules/broken-asset.js";
import { editorInPlayer } from "./rules/editor-in-player.js";
import { engineInCore } from "./rules/engine-in-core.js";
import { frameTimeInCore } from "./rules/frame-time-in-core.js";
import { gatewayBypass } from "./rules/gateway-bypass.js";
import { harnessInRelease } from "./rules/harness-in-release.js";
import { missingTestKind } from "./rules/missing-test-kind.js";
import { mutableStatic } from "./rules/mutable-static.js";
import { nondeterminism } from "./rules/nondeterminism.js";
import { testAsmdef } from "./rules/test-asmdef.js";
import { vrchatSetup } from "./rules/vrchat-setup.js";

export const rules: Rule[] = [
  engineInCore,
  frameTimeInCore,
  nondeterminism,
  gatewayBypass,
  mutableStatic,
  testAsmdef,
  editorInPlayer,
  harnessInRelease,
  assemblyGraph,
  brokenAsset,
  missingTestKind,
  vrchatSetup,
];
