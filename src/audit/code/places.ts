import type { Codebase } from "./codebase.js";
import type { Member, Origin } from "./model.js";
import { lastName } from "./names.js";

/** Where an object is kept. An element counts as kept where its collection is. */
export interface Place extends Omit<Origin, "through"> {
  /** The fields and stored properties that lead from the root to it. */
  path: Member[];
  /** How many new collections lie around what is at `path`. Changing those changes nothing there. */
  copies?: number;
}

const NEW: Place = { root: "new", path: [] };
const UNKNOWN: Place = { root: "unknown", path: [] };

/** No getter that people write leads through more. */
const MAX_DEPTH = 50;

const named = (names: string): RegExp => new RegExp(`^(${names.trim().split(/\s+/).join("|")})$`);
const CREATES = named(`
  FromJson Deserialize.* Instantiate CreateInstance AddComponent MemberwiseClone Empty Repeat Range Split`);
const COPIES = named(`
  To(List|Array|Dictionary|HashSet|Lookup) Clone ctor Where Select SelectMany ConvertAll FindAll GetRange Cast OfType
  (Order|Then)By(Descending)? Concat Append Prepend Distinct Except Intersect Union Reverse (Skip|Take)(While|Last)?`);
const REACHES_IN = named(`
  get_Item (First|Last|Single|ElementAt)(OrDefault)? Find FindLast (Try)?(Peek|Pop|Dequeue) TryGetValue
  GetValueOrDefault GetOrAdd Current`);
const VIEWS = named("GetEnumerator Keys? Values? Item\\d AsReadOnly AsSpan AsEnumerable");

/** Follows values through the project's getters and methods, to where they are kept. */
export class Places {
  private readonly results = new Map<Member, Place>();
  private depth = 0;

  constructor(private readonly codebase: Codebase) {}

  of({ root, parameter, through }: Origin): Place {
    return through.reduce((place: Place, id) => this.step(place, id), { root, parameter, path: [] });
  }

  private step(from: Place, id: string): Place {
    const [named, ...overriders] = this.codebase.implementationsOf(id);
    if (!named || named.id !== id) return foreignStep(from, lastName(id));
    const member = [named, ...overriders].find(({ stores, returns }) => stores || returns);
    if (!member) return UNKNOWN;
    if (member.stores) return member.isStatic ? { root: "static", path: [member] } : inside(from, { path: [member] });

    const result = this.resultOf(member);
    // Of a static method's arguments, the compiler follows the first object.
    const isRelative = member.isStatic ? result.root === "parameter" && result.parameter === 0 : result.root === "this";
    if (isRelative) return inside(from, result);
    return result.root === "parameter" ? { ...result, root: "unknown", parameter: undefined } : result;
  }

  private resultOf(member: Member): Place {
    const known = this.results.get(member);
    if (known || !member.returns || this.depth >= MAX_DEPTH) return known ?? UNKNOWN;
    this.results.set(member, UNKNOWN);
    this.depth++;
    const result = this.of(member.returns);
    this.depth--;
    this.results.set(member, result);
    return result;
  }
}

function inside(outer: Place, { path, copies }: Pick<Place, "path" | "copies">): Place {
  return { ...outer, path: [...outer.path, ...path], copies };
}

function foreignStep(from: Place, name: string): Place {
  const { copies = 0 } = from;
  if (CREATES.test(name)) return NEW;
  if (name === "Collected") return { ...from, copies: copies + 1 };
  if (COPIES.test(name)) return { ...from, copies: Math.max(copies, 1) };
  if (REACHES_IN.test(name)) return { ...from, copies: Math.max(copies - 1, 0) };
  return VIEWS.test(name) ? from : UNKNOWN;
}
