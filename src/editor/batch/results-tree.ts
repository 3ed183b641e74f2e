import type { TestMode, Verdict } from "../../shared/results.js";
import { clip } from "../../shared/wording.js";
import type { EditorEvent } from "../editor.js";

export interface Results {
  /** `finished` and `suite-failed`. */
  events: EditorEvent[];
  /** Absent when the file has no test, or does not say. */
  mode?: TestMode;
}

/** Its message completes "The results file …". */
export class InvalidResults extends Error {}

type Attributes = Record<string, string | undefined>;
type TextField = "message" | "stackTrace" | "output";

/** The run, a suite or a case, while its element is open. */
interface TestNode extends Pick<Verdict, TextField> {
  attributes: Attributes;
  categories: string[];
  /** A failure beneath it has been reported. */
  holdsFailure: boolean;
  /** A case beneath it carries the failure of a one-time set-up. */
  holdsSetUpFailure: boolean;
  /** Unity lists what lies beneath a skipped suite flat, each fixture before its cases. */
  lastFixture?: TestNode;
}

const MAX_DEPTH = 200;
const TEXT_LIMITS: Record<TextField, number> = { message: 16_384, stackTrace: 16_384, output: 32_768 };
const TEXT_FIELDS = new Map<string, TextField>([
  ["failure/message", "message"],
  ["reason/message", "message"],
  ["failure/stack-trace", "stackTrace"],
  ["test-case/output", "output"],
]);
const STATUSES = ["passed", "failed", "skipped", "inconclusive"] as const;
const TEST_ELEMENTS = ["test-run", "test-suite", "test-case"];

/** Turns the elements of Unity's results XML into events, and checks that they add up. */
export class ResultsTree {
  private readonly events: EditorEvent[] = [];
  private readonly counts = { total: 0, passed: 0, failed: 0, skipped: 0, inconclusive: 0 };
  private readonly platforms = new Set<string | undefined>();
  private readonly elements: string[] = [];
  private readonly nodes: TestNode[] = [];
  private reading?: { field: TextField; text: string; cdata?: string };

  constructor(private readonly knownToBeUnitys: boolean) {}

  open(element: string, attributes: Attributes): void {
    const parent = this.elements.at(-1);
    if (this.elements.push(element) > MAX_DEPTH) throw new InvalidResults(`nests more than ${MAX_DEPTH} elements`);
    if (!parent) this.checkRoot(element, attributes);
    const field = TEXT_FIELDS.get(`${parent}/${element}`);
    const node = this.nodes.at(-1);
    if (TEST_ELEMENTS.includes(element)) {
      this.nodes.push({ attributes, categories: [], holdsFailure: false, holdsSetUpFailure: false });
    } else if (field) {
      this.reading = { field, text: "" };
    } else if (element === "property" && node) {
      const { name, value = "" } = attributes;
      if (name === "Category") node.categories.push(value);
      if (name === "platform" && node.attributes.type === "Assembly") this.platforms.add(value);
    }
  }

  addText(text: string, kind: "text" | "cdata"): void {
    if (this.reading) this.reading[kind] = clip((this.reading[kind] ?? "") + text, TEXT_LIMITS[this.reading.field]);
  }

  close(): void {
    const element = this.elements.pop() ?? "";
    const node = this.nodes.at(-1) as TestNode;
    if (this.reading) {
      // Text beside CDATA is an editor's indentation. The copy lets go of the long text that this was cut from.
      const { field, text, cdata = text } = this.reading;
      if (cdata.trim()) node[field] = Buffer.from(cdata).toString();
      this.reading = undefined;
    }
    if (!TEST_ELEMENTS.includes(element)) return;
    if (element === "test-case") this.finishCase(node);
    else if (element === "test-suite") this.finishSuite(node);
    else this.checkTotals(node);
    this.nodes.pop();
    const parent = this.nodes.at(-1);
    if (!parent) return;
    parent.holdsFailure ||= node.holdsFailure;
    parent.holdsSetUpFailure ||= node.holdsSetUpFailure;
    if (isFixture(node)) parent.lastFixture = node;
  }

  results(): Results {
    const [platform, other] = this.platforms;
    const mode = platform === "EditMode" ? "edit" : platform === "PlayMode" ? "play" : undefined;
    return { events: this.events, mode: other ? undefined : mode };
  }

  private checkRoot(element: string, attributes: Attributes): void {
    if (element !== "test-run") {
      throw new InvalidResults(`is not Unity's: it begins with <${clip(element, 40)}>, not <test-run>`);
    }
    // Playproof's own NUnit report has this layout too, and would agree with every headless verdict.
    const engine = attributes["engine-version"] ?? "3.5.";
    if (!this.knownToBeUnitys && !engine.startsWith("3.5.")) {
      throw new InvalidResults(`is not Unity's: it was written by NUnit ${clip(engine, 40)}, and Unity's is 3.5`);
    }
  }

  private finishCase(node: TestNode): void {
    const { fullname: name, methodname, classname, label, site, duration = "" } = node.attributes;
    const assembly = this.nodes.findLast(({ attributes }) => attributes.type === "Assembly")?.attributes.name;
    if (!name || !assembly) throw new InvalidResults("is not Unity's: a case has no full name or no assembly");
    const status = statusOf(node);
    this.counts.total++;
    this.counts[status]++;
    node.holdsFailure = status === "failed";
    node.holdsSetUpFailure = node.holdsFailure && site === "Parent";
    const fixture = [this.nodes.findLast(isFixture), this.nodes.at(-2)?.lastFixture].find(
      (each) => each && name.startsWith(`${each.attributes.fullname}.`),
    );
    const seconds = Number(duration.replace(",", "."));
    const { message, stackTrace, output } = node;
    this.events.push({
      type: "finished",
      result: {
        name,
        assembly: assembly.replace(/^.*[\\/]|\.dll$/gi, ""),
        className: fixture?.attributes.fullname ?? classname ?? "",
        method: methodname ?? node.attributes.name ?? "",
        categories: [...new Set([node, fixture, ...this.nodes].flatMap((each) => each?.categories ?? []))],
        verdict: {
          status,
          label,
          durationMs: Number.isFinite(seconds) && seconds > 0 ? Math.round(seconds * 1e6) / 1e3 : 0,
          message,
          stackTrace,
          output,
        },
      },
    });
  }

  private finishSuite(node: TestNode): void {
    if (statusOf(node) !== "failed" || !failedByItself(node)) return;
    const { type, name = "", fullname = name } = node.attributes;
    const { message, stackTrace } = node;
    this.events.push({ type: "suite-failed", name: type === "Assembly" ? name : fullname, message, stackTrace });
    node.holdsFailure = true;
  }

  private checkTotals({ attributes, holdsFailure }: TestNode): void {
    for (const [key, count] of Object.entries(this.counts)) {
      const stated = attributes[key];
      if (stated === undefined) throw new InvalidResults(`is not Unity's: <test-run> has no "${key}"`);
      if (stated.trim() !== String(count)) {
        throw new InvalidResults(`says ${key}="${clip(stated, 20)}", but its cases add up to ${count}`);
      }
    }
    const result = attributes.result ?? "";
    if (!holdsFailure && !/^(Passed|Skipped|Inconclusive)\b/.test(result)) {
      throw new InvalidResults(`gives the run the result "${clip(result, 40)}", but holds no failure`);
    }
  }
}

function isFixture({ attributes }: TestNode): boolean {
  return attributes.type === "TestFixture" || attributes.type === "GenericFixture";
}

function statusOf({ attributes: { result = "", fullname = "" } }: TestNode): (typeof STATUSES)[number] {
  const status = STATUSES.find((each) => each === result.toLowerCase());
  if (status) return status;
  throw new InvalidResults(`gives ${clip(fullname, 200)} the unknown result "${clip(result, 40)}"`);
}

function failedByItself({ attributes: { site, label }, holdsFailure, holdsSetUpFailure }: TestNode): boolean {
  if (site === "Parent") return false;
  // Unity files an error that a one-time tear-down logs under SetUp. The cases have run by then, and do not show it.
  if (site === "SetUp") return !holdsSetUpFailure;
  return site === "TearDown" || label === "Cancelled" || !holdsFailure;
}
