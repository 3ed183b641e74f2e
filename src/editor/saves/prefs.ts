import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { LivePrefs } from "../editor.js";
import { causeOf, digestOf, writeDurably } from "./disk.js";
import type { SavedPrefs } from "./journal.js";
import type { Access, PrefPlace, PrefStore, PrefValues } from "./pref-store.js";
import type { Restoration } from "./restoration.js";
import { defaults } from "./store-defaults.js";
import { prefsFile } from "./store-file.js";
import { registry } from "./store-registry.js";

const STORES: Record<PrefPlace["kind"], PrefStore> = { registry, defaults, file: prefsFile };

/** Unity changes these by itself, so a new value is no sign of play. */
const UNITYS_OWN =
  /^"?(unity\.(player_session|cloud_userid)|unity_connect\.|UnityGraphicsQuality|UnitySelectMonitor|Screenmanager )/;

export async function backUpPrefs(places: PrefPlace[], draft: string, access: Access): Promise<SavedPrefs[]> {
  const saved: SavedPrefs[] = [];
  for (const place of places) {
    const store = STORES[place.kind];
    const copy = `prefs-${saved.length + 1}.${store.extension}`;
    const content = await store.read(place.address, access);
    // A file can come back byte for byte, whatever it holds.
    if (content && place.kind !== "file" && !store.parse(content)) throw unreadable(place);
    if (content) await writeDurably(join(draft, copy), content);
    saved.push({ ...place, copy, digest: content ? digestOf(content) : null });
  }
  return saved;
}

function unreadable({ address }: PrefPlace): Error {
  return new Error(`The PlayerPrefs in ${address} are in a format that Playproof does not know`);
}

/** What one store holds and what it should hold. Values are undefined where they cannot be parsed. */
interface Plan {
  saved: SavedPrefs;
  store: PrefStore;
  content: Buffer | undefined;
  before: PrefValues | undefined;
  current: PrefValues | undefined;
  wanted: PrefValues | undefined;
}

function areEqual(one: PrefValues | undefined, other: PrefValues | undefined): boolean {
  if (!one || !other) return one === other;
  return one.size === other.size && [...one].every(([key, value]) => other.get(key) === value);
}

export class PrefsRestorer {
  constructor(
    private readonly saved: SavedPrefs[],
    private readonly restoration: Restoration,
    private readonly access: Access,
  ) {}

  /** Corrects the memory of an open Editor, which would otherwise write the tests' values over the restored store. */
  async throughEditor(editor: LivePrefs): Promise<void> {
    const held = this.saved.filter(({ kind }) => STORES[kind].toPref);
    try {
      await editor.flush();
      const plans: Plan[] = [];
      for (const saved of held) plans.push(await this.plan(saved));
      const guess = plans.find(({ current, wanted }) => !areEqual(current, wanted));
      if (!guess) return;
      for (const plan of plans) await this.setAside(plan);
      await this.send(guess, editor);
      // A built game may have changed that store. The Editor's own is the one that has changed just now.
      for (const plan of plans) {
        if (plan === guess || areEqual(plan.current, (await this.plan(plan.saved)).current)) continue;
        return await this.send(plan, editor);
      }
    } catch (error) {
      if (held.some(({ digest, isShared }) => digest && !isShared)) this.restoration.editorFault = causeOf(error);
    }
  }

  /** After the files, which on Linux have already brought the game's own store back. */
  async directly(): Promise<void> {
    for (const saved of this.saved) {
      await this.restore(saved).catch((error) => this.restoration.faults.push(causeOf(error)));
    }
  }

  private async restore(saved: SavedPrefs): Promise<void> {
    const plan = await this.plan(saved);
    const { store, content, before, current, wanted } = plan;
    const { address, copy } = saved;
    if ((content ? digestOf(content) : null) === saved.digest) return;
    if (!before || !current || !wanted) {
      if (saved.kind !== "file") throw unreadable(saved);
      if (saved.digest) this.restoration.differences.push({ place: address, copy });
      return;
    }
    const keys = [...before.keys()].filter((key) => wanted.get(key) !== before.get(key) && !UNITYS_OWN.test(key));
    if (keys.length > 0) this.restoration.differences.push({ place: address, copy, keys });
    if (areEqual(current, wanted)) return;
    await this.setAside(plan);
    await store.write(address, { current, wanted }, this.access);
    if (!areEqual((await this.plan(saved)).current, wanted)) throw new Error(`${address} did not take the old values`);
    this.restoration.putBack.push(address);
  }

  private async plan(saved: SavedPrefs): Promise<Plan> {
    const store = STORES[saved.kind];
    const copy = join(this.restoration.backupFolder, saved.copy);
    const original = saved.digest ? await readFile(copy) : undefined;
    if (original && digestOf(original) !== saved.digest) throw new Error(`The copy ${copy} is damaged`);
    const content = await store.read(saved.address, this.access);
    const [before, current] = [original, content].map((each) => (each ? store.parse(each) : new Map<string, string>()));
    const overwrites = this.restoration.overwrites && !saved.isShared;
    const wanted = overwrites ? before : before && current && new Map([...before, ...current]);
    return { saved, store, content, before, current, wanted };
  }

  private async setAside({ saved, content }: Plan): Promise<void> {
    const { asideFolder, setAside } = this.restoration;
    if (!content || digestOf(content) === saved.digest) return;
    await writeDurably(join(asideFolder, `replaced-${digestOf(content).slice(0, 6)}-${saved.copy}`), content);
    setAside.push(saved.address);
  }

  private async send({ saved, store, wanted }: Plan, editor: LivePrefs): Promise<void> {
    if (!wanted) throw unreadable(saved);
    const prefs = [...wanted].flatMap(([key, value]) => store.toPref?.(key, value) ?? []);
    await editor.replace(prefs);
    this.restoration.putBack.push(saved.address);
    if (prefs.length < wanted.size) this.restoration.editorFault = "Some values are of a kind that it cannot be sent.";
  }
}
