import { readFileSync } from "node:fs";
import { renderSmokeHtml } from "../report/html/smoke.js";
import { renderJson } from "../report/json.js";
import { renderSmoke } from "../report/smoke.js";
import type { SmokeReport } from "../shared/smoke.js";
import type { Formats } from "./reporters.js";

export const smokeFormats: Formats<SmokeReport> = {
  terminal: renderSmoke,
  json: renderJson,
  html: (report) => renderSmokeHtml(report, new Map(report.screenshots.map(({ file }) => [file, readPicture(file)]))),
};

function readPicture(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    // The page says that it is missing.
    return undefined;
  }
}
