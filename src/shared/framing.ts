// JSON-RPC messages on a stream, each after a Content-Length header.

const HEADER_END = "\r\n\r\n";
const LENGTH_AT = "Content-Length: ".length;
const MAX_HEADER_BYTES = 1024;

export function frame(json: string): string {
  return `Content-Length: ${Buffer.byteLength(json)}${HEADER_END}${json}`;
}

/** Joins chunks only once a message is whole, so that a large one is copied once. */
export class FrameReader {
  private chunks: Buffer[] = [];
  private size = 0;
  private neededSize = 1;

  constructor(public maxBytes: number) {}

  /** The messages that this chunk completes. It throws at one that is too large or has no header. */
  *read(chunk: Buffer): Generator<string> {
    this.chunks.push(chunk);
    this.size += chunk.length;
    while (this.size >= this.neededSize) {
      const bytes = this.chunks.length === 1 ? (this.chunks[0] as Buffer) : Buffer.concat(this.chunks);
      const headerEnd = bytes.indexOf(HEADER_END);
      const start = headerEnd + HEADER_END.length;
      const end = headerEnd < 0 ? this.size + 1 : start + Number(bytes.toString("latin1", LENGTH_AT, headerEnd));
      const fits = headerEnd < 0 ? end <= MAX_HEADER_BYTES : start < end && end <= this.maxBytes;
      if (!fits) throw new Error("The message has no length that is accepted.");
      const isWhole = end <= this.size;
      const rest = isWhole ? bytes.subarray(end) : bytes;
      [this.chunks, this.size, this.neededSize] = [rest.length > 0 ? [rest] : [], rest.length, isWhole ? 1 : end];
      if (isWhole) yield bytes.toString("utf8", start, end);
    }
  }
}
