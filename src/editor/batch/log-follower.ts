import { open } from "node:fs/promises";
import { StringDecoder } from "node:string_decoder";

const CHUNK_BYTES = 256 * 1024;
const MAX_LINE = 4096;

/** Reads the lines of a file that another process is writing, in constant memory. */
export class LogFollower {
  private readonly buffer = Buffer.alloc(CHUNK_BYTES);
  private readonly decoder = new StringDecoder("utf8");
  private position = 0;
  private partial = "";

  constructor(
    private readonly path: string,
    private readonly onLine: (line: string) => void,
  ) {}

  /** Reads one more chunk. False when there is none yet. */
  async read(): Promise<boolean> {
    const length = await this.fill().catch(() => 0);
    if (length === 0) return false;
    this.position += length;
    const lines = (this.partial + this.decoder.write(this.buffer.subarray(0, length))).split("\n");
    this.partial = (lines.pop() ?? "").slice(0, MAX_LINE);
    for (const line of lines) this.onLine(line.slice(0, MAX_LINE).trimEnd());
    return true;
  }

  /** Reads the rest, with a last line that has no ending. */
  async finish(): Promise<void> {
    while (await this.read());
    if (this.partial) this.onLine(this.partial.trimEnd());
    this.partial = "";
  }

  private async fill(): Promise<number> {
    const file = await open(this.path);
    try {
      return (await file.read(this.buffer, 0, CHUNK_BYTES, this.position)).bytesRead;
    } finally {
      await file.close();
    }
  }
}
