import type { Pref } from "../../../protocol/game.js";
import { cloneCodec } from "./clone-codec.js";

// These functions are sent to the page as text, so they use nothing from outside themselves.

interface Store {
  name: string;
  keyPath: string | string[] | null;
  autoIncrement: boolean;
  indexes: { name: string; keyPath: string | string[]; unique: boolean; multiEntry: boolean }[];
  records: { key: unknown; value: unknown }[];
}

/** The text of `prefs/<name>.database`. Users keep it in recorded saves. */
interface Dump {
  format: 1;
  version: number;
  stores: Store[];
}

/** @param isInUse The game runs, and may hold its databases open. */
export function storageScript(changes: Pref[], isInUse: boolean): string {
  return `(${applyPrefs})(${JSON.stringify(changes)}, (${databases})((${cloneCodec})(), ${isInUse}))`;
}

/** Makes localStorage hold just these. */
export function restoreScript(entries: Pref[]): string {
  return `(${restoreLocalStorage})(${JSON.stringify(entries)})`;
}

function restoreLocalStorage(entries: Pref[]): void {
  const wanted = new Map(entries.map(({ key, text = "" }) => [key, text]));
  const keys = Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index) as string);
  for (const key of keys) if (localStorage.getItem(key) !== wanted.get(key)) localStorage.removeItem(key);
  for (const [key, text] of wanted) localStorage.setItem(key, text);
}

async function applyPrefs(changes: Pref[], { read, write }: ReturnType<typeof databases>): Promise<Pref[]> {
  for (const { key, type, text } of changes) {
    if (type === "database") await write(key, text === undefined ? undefined : JSON.parse(text));
    else if (type !== "string") throw new Error(`localStorage holds only text, and ${key} is of the type ${type}.`);
    else if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  }
  const keys = Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index) as string);
  const all = keys.map((key): Pref => ({ key, type: "string", text: localStorage.getItem(key) as string }));
  for (const { name = "" } of await indexedDB.databases()) {
    const dump = await read(name);
    // A game makes its empty stores as it starts, and they are no save.
    if (dump.stores.some(({ records }) => records.length > 0))
      all.push({ key: name, type: "database", text: JSON.stringify(dump) });
  }
  return all;
}

function databases({ encode, decode }: ReturnType<typeof cloneCodec>, isInUse: boolean) {
  const resultOf = <Result>(request: IDBRequest<Result>) =>
    new Promise<Result>((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
      request.addEventListener("blocked", () =>
        reject(new Error("The game holds the database open. Stop the game first.")),
      );
    });

  async function readStore(store: IDBObjectStore): Promise<Store> {
    const { name, keyPath, autoIncrement } = store;
    const indexes = Array.from(store.indexNames, (each) => {
      const { name, keyPath, unique, multiEntry } = store.index(each);
      return { name, keyPath, unique, multiEntry };
    });
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    const records = keys.map(async (key, index) => ({ key: await encode(key), value: await encode(values[index]) }));
    return { name, keyPath, autoIncrement, indexes, records: await Promise.all(records) };
  }

  async function using<Result>(opening: IDBOpenDBRequest, use: (database: IDBDatabase) => Promise<Result>) {
    const database = await resultOf(opening);
    return use(database).finally(() => database.close());
  }

  function read(name: string): Promise<Dump> {
    return using(indexedDB.open(name), async (database) => {
      const names = Array.from(database.objectStoreNames);
      const transaction = names.length > 0 ? database.transaction(names) : undefined;
      const stores = transaction
        ? await Promise.all(names.map((each) => readStore(transaction.objectStore(each))))
        : [];
      return { format: 1, version: database.version, stores };
    });
  }

  async function write(name: string, dump: Dump | undefined): Promise<void> {
    if (dump && dump.format !== 1) throw new Error(`The database ${name} is not recorded in format 1.`);
    const { version } = (await indexedDB.databases()).find((each) => each.name === name) ?? {};
    // An open database cannot be deleted, only emptied.
    const isKept = isInUse && version !== undefined && version === (dump?.version ?? version);
    if (!isKept) await resultOf(indexedDB.deleteDatabase(name));
    if (!isKept && !dump) return;
    const opening = indexedDB.open(name, dump?.version);
    opening.onupgradeneeded = () => {
      for (const { name, keyPath, autoIncrement, indexes } of dump?.stores ?? []) {
        const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      }
    };
    await using(opening, async (database) => {
      const names = Array.from(database.objectStoreNames);
      const transaction = database.transaction(names, "readwrite");
      for (const each of names) transaction.objectStore(each).clear();
      for (const { name, keyPath, records } of dump?.stores ?? []) {
        for (const { key, value } of records)
          transaction.objectStore(name).put(decode(value), keyPath === null ? (decode(key) as IDBValidKey) : undefined);
      }
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
    });
  }

  return { read, write };
}
