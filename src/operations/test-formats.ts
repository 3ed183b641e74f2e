import { renderGitHub } from "../report/github.js";
import { renderTestHtml } from "../report/html/test.js";
import { renderJson } from "../report/json.js";
import { renderJUnit } from "../report/junit.js";
import { renderNUnit } from "../report/nunit.js";
import { renderTerminal } from "../report/terminal.js";
import type { TestReport } from "../shared/report.js";
import type { Formats } from "./reporters.js";

export const testFormats: Formats<TestReport> = {
  terminal: renderTerminal,
  json: renderJson,
  junit: renderJUnit,
  nunit: renderNUnit,
  github: (report) => renderGitHub(report, process.env.GITHUB_WORKSPACE || process.cwd()),
  html: renderTestHtml,
};
