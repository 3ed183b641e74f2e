import { cp, mkdir, mkdtemp, realpath, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { UnityProject } from "../../project/model.js";
import { shipped } from "../../shared/shipped.js";

const FRAMEWORK = "com.unity.test-framework";
const OLDEST_FRAMEWORK = "1.1.33";

/** A temporary project of the self-test's tests, for the same Unity and test framework as the user's. */
export async function makeScratchProject(like: UnityProject, options: { withPackage: boolean }): Promise<string> {
  const root = await realpath(await mkdtemp(join(tmpdir(), "playproof-self-test-")));
  await cp(shipped("self-test"), root, { recursive: true });
  if (options.withPackage) await cp(shipped("unity"), join(root, "Packages/com.playproof.unity"), { recursive: true });
  const dependencies = { [FRAMEWORK]: like.packageVersions[FRAMEWORK] ?? OLDEST_FRAMEWORK };
  const files = {
    "Packages/manifest.json": JSON.stringify({ dependencies }),
    "ProjectSettings/ProjectVersion.txt": `m_EditorVersion: ${like.unityVersion.text}\n`,
  };
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), text);
  }
  return root;
}
