const HIDDEN = "<hidden>";

const SECRETS: [RegExp, string][] = [
  // A labelled value: `Machine Id: …`, `Serial number assigned to: …`, `"accessToken": …`, `[Guid] …`.
  [
    /(\b(?:(?:\w*_|session|machine|correlation|device|user|org|license)?id|serial(?: number)?(?: assigned to)?|\w*token|password|secret|\w*key)"?\s*[:=]\s*)\S+/gi,
    `$1${HIDDEN}`,
  ],
  [
    /(\[(?:Guid|EditorId|Id)\] |\bBearer |(?<!\S)-(?:serial|password|username|accessToken|hubSessionId) )\S+/gi,
    `$1${HIDDEN}`,
  ],
  [/(LicenseClient-)[^\s"]+/g, `$1${HIDDEN}`],
  [/(:\/\/)[^\s/]+@/g, `$1${HIDDEN}@`],
  // A value that shows by its shape: a serial, an address, or a long run of letters and digits.
  [/\b\w{2}(?:-\w{4}){5}\b|\b\d{10,}-[\w-]+|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi, HIDDEN],
  [/\b[\w.+-]+@[a-z][\w-]*(?:\.[a-z]{2,})+\b|(?<![\w.=])(?:\d{1,3}\.){3}\d{1,3}\b/gi, HIDDEN],
  [/[\w+/]{26,}=+(?!\w)|\b(?=[A-Za-z_]*\d)\w{32,}|\beyJ[\w.-]{20,}/g, HIDDEN],
];

/** Unity prints its arguments one on a line, and a wrapper script may have added these. */
const SECRET_FLAG = /^\s*-(?:serial|password|username|accessToken|hubSessionId)$/i;

/** Log lines without the licence and machine ids, addresses and tokens that Unity prints, since reports are shared. */
export function redact(lines: readonly string[]): string[] {
  return lines.map((line, index) =>
    SECRET_FLAG.test(lines[index - 1] ?? "")
      ? HIDDEN
      : SECRETS.reduce((text, [secret, replacement]) => text.replace(secret, replacement), line),
  );
}
