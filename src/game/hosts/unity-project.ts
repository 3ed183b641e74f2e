import type { UnityProject } from "../../project/model.js";
import { OWN_PACKAGE } from "../../project/packages.js";
import { readProject } from "../../project/read.js";
import { PlayproofError } from "../../shared/problem.js";

export async function readProjectWithBridge(root: string): Promise<UnityProject> {
  const project = await readProject(root);
  if (OWN_PACKAGE in project.packageVersions) return project;
  throw new PlayproofError("usage", {
    code: "package-missing",
    message: "The project does not have Playproof's Unity package, which holds the bridge.",
    hint: "Run `playproof init`, and expose the game's commands as docs/bridge.md shows.",
  });
}
