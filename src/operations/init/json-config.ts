import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { ConfigFault, type ConfigFormat, lineAt } from "./config-format.js";

const SERVERS = "mcpServers";

export const jsonConfig: ConfigFormat = {
  find(text, name) {
    const entry = member(parse(text).servers, name);
    return entry && getNodeValue(entry);
  },

  add(text, name, entry, eol) {
    const { top, servers } = parse(text);
    const indent = /^[ \t]{1,10}(?=")/m.exec(text)?.[0] ?? "  ";
    const whole = { [SERVERS]: { [name]: entry } };
    if (top) return prepend(text, servers ?? top, servers ? whole[SERVERS] : whole, indent, eol);
    const gap = /(^|\n)$/.test(text) ? "" : eol;
    return text + gap + `${JSON.stringify(whole, null, indent)}\n`.replaceAll("\n", eol);
  },
};

function parse(text: string): { top?: Node; servers?: Node } {
  const errors: ParseError[] = [];
  const top = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
    throw new ConfigFault(`This file is not valid JSON: ${cause.toLowerCase()}.`, lineAt(text, first.offset));
  }
  const requireObject = (node: Node | undefined, what: string): Node | undefined => {
    if (!node || node.type === "object") return node;
    throw new ConfigFault(`${what} must be an object in { }.`, lineAt(text, node.offset));
  };
  return { top: requireObject(top, "This file"), servers: requireObject(member(top, SERVERS), `"${SERVERS}"`) };
}

/** Of a repeated key, the clients read the last. */
function member(object: Node | undefined, key: string): Node | undefined {
  return object?.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

/** In first place no existing line needs a comma. The library's `modify` would reformat the neighbours. */
function prepend(text: string, object: Node, members: object, indent: string, eol: string): string {
  const inside = object.offset + 1;
  const insert = (at: number, addition: string) => text.slice(0, at) + addition + text.slice(at);
  const marginAt = (offset: number) => /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
  const [first] = object.children ?? [];
  const restOfLine = /^[ \t]*(\/\/[^\r\n]*)?(?=[\r\n])/.exec(text.slice(inside))?.[0];
  if (first && restOfLine === undefined) return insert(inside, `${JSON.stringify(members).slice(1, -1)},`);

  const margin = first ? marginAt(first.offset) : marginAt(object.offset) + indent;
  const lines = JSON.stringify(members, null, indent).split("\n").slice(1, -1);
  const block = lines.map((line) => eol + margin + line.slice(indent.length)).join("");
  if (restOfLine === undefined) return insert(inside, block + eol + marginAt(object.offset));
  return insert(inside + restOfLine.length, first ? `${block},` : block);
}
