import { existsSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { errorCode, fileProblem, messageOf } from "../shared/failure.js";
import { PlayproofError, type Problem } from "../shared/problem.js";
import { lineNumberAt } from "../shared/wording.js";

/** The largest settings files of real projects are a few hundred kilobytes. */
const MAX_SETTINGS_BYTES = 16 * 1024 * 1024;

export const LFS_POINTER = /^version https:\/\/git-lfs/;
export const LFS_HINT = "Run git lfs pull. In GitHub Actions, check out with lfs: true.";
const CONFLICT_MARKER = /^<{7} /m;

export type Note = Omit<Problem, "file" | "severity">;

export function projectPath(root: string, path: string): string {
  return relative(root, path).split(sep).join("/");
}

/** Reads a project's settings files, and collects what is wrong with them under their project-relative names. */
export class ProjectFiles {
  readonly warnings: Problem[] = [];
  private readonly warned = new Set<string>();
  private readonly errors: Problem[] = [];

  constructor(readonly root: string) {}

  name(path: string): string {
    return projectPath(this.root, path);
  }

  /** Once, however many assemblies share the file. */
  warn(path: string, note: Note): void {
    const key = `${path}\n${note.message}`;
    if (this.warned.has(key)) return;
    this.warned.add(key);
    this.warnings.push({ ...note, file: this.name(path), severity: "warning" });
  }

  /** Records a fault that stops Unity's compile too. Reading goes on, so that one run shows them all. */
  reject(path: string, note: Note): void {
    this.errors.push({ ...note, file: this.name(path) });
  }

  throwIfRejected(): void {
    const [first, ...others] = this.errors;
    if (first) throw new PlayproofError("compile-error", first, ...others);
  }

  /** A fault in how the project is set up, after which nothing more can be read. */
  unusable(path: string, note: Note): PlayproofError {
    return new PlayproofError("usage", { ...note, file: this.name(path) });
  }

  unreadable(path: string, error: unknown): PlayproofError {
    return this.unusable(path, fileProblem("read", this.name(path), error));
  }

  /** With every line ending as \n. Undefined when there is no such file. */
  text(path: string): string | undefined {
    const bytes = this.bytes(path);
    const text = bytes && new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
    if (text?.includes("\0")) {
      throw this.unusable(path, {
        code: "file-not-text",
        message: "This file is not UTF-8 text. It may be UTF-16 or binary.",
        hint: "Save it as UTF-8. If Unity wrote it, set Project Settings > Editor > Asset Serialization to Force Text.",
      });
    }
    if (LFS_POINTER.test(text ?? "")) {
      const message = "This is a Git LFS pointer, not the file.";
      throw this.unusable(path, { code: "lfs-pointer", message, hint: LFS_HINT });
    }
    return text;
  }

  /** For a format in which both sides of a merge conflict would pass for settings. */
  mergedText(path: string): string | undefined {
    const text = this.text(path);
    if (!CONFLICT_MARKER.test(text ?? "")) return text;
    throw this.unusable(path, {
      code: "merge-conflict",
      message: "This file has a merge conflict.",
      hint: "Resolve it.",
    });
  }

  private bytes(path: string): Buffer | undefined {
    let stats: Stats;
    try {
      stats = statSync(path);
      // A folder fails here, with its own message. Reading a pipe would never end.
      if (stats.isDirectory() || (stats.isFile() && stats.size <= MAX_SETTINGS_BYTES)) return readFileSync(path);
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw this.unreadable(path, error);
    }
    const hint = "Restore it from version control.";
    if (!stats.isFile())
      throw this.unusable(path, { code: "read-failed", message: "This is not an ordinary file.", hint });
    const message = `This file is larger than the limit of ${MAX_SETTINGS_BYTES / 1024 / 1024} MB.`;
    throw this.unusable(path, { code: "file-too-large", message, hint });
  }
}

export function isMissing(error: unknown): boolean {
  return errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR";
}

/** The path as the disk spells it. Windows and macOS never show their users that a name's letter case is off. */
export function inAnyCase(path: string): string {
  if (existsSync(path) || dirname(path) === path) return path;
  const folder = inAnyCase(dirname(path));
  const name = basename(path);
  try {
    return join(folder, readdirSync(folder).find((each) => each.toLowerCase() === name.toLowerCase()) ?? name);
  } catch {
    return join(folder, name);
  }
}

export type JsonObject = Record<string, unknown>;

export function parseJsonObject(text: string): { value: JsonObject } | { fault: Omit<Note, "code"> } {
  if (text.trim() === "")
    return { fault: { message: "This file is empty.", hint: "Restore it from version control." } };
  try {
    const value: unknown = JSON.parse(text);
    if (typeof value === "object" && value && !Array.isArray(value)) return { value: value as JsonObject };
    return { fault: { message: "This file does not hold a JSON object.", hint: "It must begin with {." } };
  } catch (error) {
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    const line = position === undefined ? undefined : lineNumberAt(text, Number(position));
    const hint = CONFLICT_MARKER.test(text)
      ? "Resolve the merge conflict in it."
      : "Correct it. Unity allows no comments, single quotes or trailing commas.";
    return { fault: { message: `This file is not valid JSON: ${messageOf(error).replace(/\s+/g, " ")}.`, line, hint } };
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
