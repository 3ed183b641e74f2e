/**
 * Text as a .NET regular expression that matches only that text. The result is plain ASCII with no space, quote or
 * semicolon, so that neither a command line nor Unity's splitting of a filter can change it.
 */
export function regexLiteral(text: string): string {
  return text.replace(/[^A-Za-z0-9_,]/g, (unit) => {
    if (".+()[]".includes(unit)) return `\\${unit}`;
    const code = unit.charCodeAt(0).toString(16);
    return code.length <= 2 ? `\\x${code.padStart(2, "0")}` : `\\u${code.padStart(4, "0")}`;
  });
}
