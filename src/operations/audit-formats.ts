import { renderAuditTerminal } from "../report/audit-terminal.js";
import { renderAuditGitHub } from "../report/github.js";
import { renderAuditHtml } from "../report/html/audit.js";
import { renderJson } from "../report/json.js";
import { renderSarif } from "../report/sarif.js";
import type { AuditReport } from "../shared/audit.js";
import type { Formats } from "./reporters.js";

const workspace = (): string => process.env.GITHUB_WORKSPACE || process.cwd();

export const auditFormats: Formats<AuditReport> = {
  terminal: renderAuditTerminal,
  json: renderJson,
  html: renderAuditHtml,
  sarif: (report) => renderSarif(report, workspace()),
  github: (report) => renderAuditGitHub(report, workspace()),
};
