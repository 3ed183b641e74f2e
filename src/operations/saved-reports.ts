import { randomUUID } from "node:crypto";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { renderJson } from "../report/json.js";
import { fileProblem } from "../shared/failure.js";
import type { Problem } from "../shared/problem.js";
import type { TestReport } from "../shared/report.js";

const reportsKept = 20;

/** Keeps a full report in the project's Library under a name that no other run has, and drops the oldest. */
export async function saveReport(report: Pick<TestReport, "project">): Promise<{ path?: string; problem?: Problem }> {
  if (!report.project) return {};
  const folder = join(report.project.root, "Library", "Playproof", "reports");
  const path = join(folder, `${new Date().toISOString().replace(/[-:.]/g, "")}-${randomUUID().slice(0, 8)}.json`);
  try {
    await mkdir(folder, { recursive: true });
    const old = (await readdir(folder)).sort().slice(0, 1 - reportsKept);
    // One that cannot be removed now, being open somewhere, goes next time.
    await Promise.allSettled(old.map((name) => rm(join(folder, name))));
    await writeFile(path, renderJson(report));
    return { path };
  } catch (error) {
    return { problem: { ...fileProblem("write", path, error), severity: "warning" } };
  }
}
