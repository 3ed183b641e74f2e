import { createReadStream } from "node:fs";
import { errorCode, fileProblem, messageOf } from "../../shared/failure.js";
import { PlayproofError } from "../../shared/problem.js";
import { clip } from "../../shared/wording.js";
import { InvalidResults, type Results, ResultsTree } from "./results-tree.js";

/** The parser holds one text whole, and Node's longest string is a little longer than this. */
const MAX_MEGABYTES = 500;

/**
 * The verdicts in a file that Unity's `-testResults` wrote: all of them, or an error.
 * `knownToBeUnitys` is for a file that we saw Unity write, whichever version of NUnit it names.
 */
export async function readResultsFile(path: string, { knownToBeUnitys = false } = {}): Promise<Results> {
  // Loaded late, because most runs read no XML and it is slow to load.
  const { SaxesParser } = await import("saxes");
  const tree = new ResultsTree(knownToBeUnitys);
  const parser = new SaxesParser();
  let fault = "is not well-formed XML";
  parser.on("opentag", ({ name, attributes }) => tree.open(name, attributes));
  parser.on("closetag", () => tree.close());
  parser.on("text", (text) => tree.addText(text, "text"));
  parser.on("cdata", (text) => tree.addText(text, "cdata"));
  parser.on("error", (error) => {
    throw new InvalidResults(`${fault} (${clip(messageOf(error), 200)})`);
  });
  try {
    let isBlank = true;
    for await (const text of decode(path)) {
      // XML allows nothing before its declaration, but a pasted file often begins with an empty line.
      const rest: string = isBlank ? text.trimStart() : text;
      isBlank &&= rest === "";
      parser.write(rest);
    }
    if (isBlank) throw new InvalidResults("is empty");
    fault = "is cut short";
    parser.close();
    return tree.results();
  } catch (error) {
    if (errorCode(error)) throw new PlayproofError("usage", fileProblem("read", path, error));
    if (!(error instanceof InvalidResults)) throw error;
    throw new PlayproofError("broken", {
      code: "editor-results-invalid",
      message: `The results file ${path} ${error.message}. No verdict was taken from it.`,
      hint: "Run the tests in Unity again, and use the whole file that -testResults or Export Results writes.",
    });
  }
}

async function* decode(path: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let size = 0;
  for await (const bytes of createReadStream(path) as AsyncIterable<Buffer>) {
    size += bytes.length;
    if (size > MAX_MEGABYTES * 2 ** 20) throw new InvalidResults(`is larger than the limit of ${MAX_MEGABYTES} MB`);
    // Windows PowerShell saves a copy as UTF-16.
    decoder ??= new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8");
    yield decoder.decode(bytes, { stream: true });
  }
}
