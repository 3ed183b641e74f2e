/** What JSON cannot hold. `$` names its class. */
interface Tagged {
  $: string;
  of?: unknown;
  type?: string;
  name?: string;
  lastModified?: number;
}

/** What IndexedDB can store, to and from JSON. It is sent to the page as text, so it uses nothing from outside itself. */
export function cloneCodec() {
  const textOf = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const bytesOf = (text: unknown) => Uint8Array.from(atob(text as string), (letter) => letter.charCodeAt(0));

  /** @param met The objects so far. One that comes again is written as its place among them. */
  async function encode(value: unknown, met = new Map<object, number>()): Promise<unknown> {
    if (value === undefined) return { $: "undefined" };
    if (typeof value === "bigint") return { $: "BigInt", of: String(value) };
    if (typeof value === "number" && !Number.isFinite(value)) return { $: "Number", of: String(value) };
    if (typeof value !== "object" || value === null) return value;
    if (met.has(value)) return { $: "again", of: met.get(value) };
    met.set(value, met.size);
    const each = async (items: Iterable<unknown>) => {
      const encoded = [];
      for (const item of items) encoded.push(await encode(item, met));
      return encoded;
    };
    const $ = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (Array.isArray(value)) return each(value);
    if (value instanceof Map) return { $, of: await each([...value].flat()) };
    if (value instanceof Set) return { $, of: await each(value) };
    if (value instanceof Date) return { $, of: String(value.getTime()) };
    if (value instanceof RegExp) return { $, of: [value.source, value.flags] };
    if (value instanceof ArrayBuffer) return { $, of: textOf(new Uint8Array(value)) };
    if (ArrayBuffer.isView(value))
      return { $, of: textOf(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) };
    if (value instanceof Blob) {
      const { type, name, lastModified } = value as File;
      return { $, of: textOf(new Uint8Array(await value.arrayBuffer())), type, name, lastModified };
    }
    // Such as a key that cannot be exported. It must not keep the other saves from being read.
    if ($ !== "Object") return { $: "unreadable", of: $ };
    const values = await each(Object.values(value));
    // Any key of the game's that could be taken for the tag gets one `$` more.
    return Object.fromEntries(Object.keys(value).map((key, index) => [key.replace(/^\$+$/, "$$$&"), values[index]]));
  }

  function decode(json: unknown, met: unknown[] = []): unknown {
    if (typeof json !== "object" || json === null) return json;
    const meet = <Made>(made: Made) => met[met.push(made) - 1] as Made;
    const { $, of, ...details } = json as Tagged;
    const items = () => (of as unknown[]).map((item) => decode(item, met));
    switch ($) {
      case undefined: {
        const made = meet(Array.isArray(json) ? [] : {});
        const field = { writable: true, enumerable: true, configurable: true };
        for (const [key, value] of Object.entries(json))
          Object.defineProperty(made, key.replace(/^\$(?=\$+$)/, ""), { ...field, value: decode(value, met) });
        return made;
      }
      case "undefined":
        return undefined;
      case "BigInt":
        return BigInt(of as string);
      case "Number":
        return Number(of);
      case "again":
        return met[of as number];
      case "Map": {
        const [map, flat] = [meet(new Map()), items()];
        for (let index = 0; index < flat.length; index += 2) map.set(flat[index], flat[index + 1]);
        return map;
      }
      case "Set": {
        const set = meet(new Set());
        for (const item of items()) set.add(item);
        return set;
      }
      case "Date":
        return meet(new Date(Number(of)));
      case "RegExp":
        return meet(new RegExp(...(of as [string, string])));
      case "ArrayBuffer":
        return meet(bytesOf(of).buffer);
      case "Blob":
        return meet(new Blob([bytesOf(of)], details));
      case "File":
        return meet(new File([bytesOf(of)], details.name ?? "", details));
    }
    if (!/^(DataView|(Big)?(Int|Uint|Float)\d+(Clamped)?Array)$/.test($))
      throw new Error(`A ${$ === "unreadable" ? of : $} cannot be put back into IndexedDB.`);
    return meet(new (Reflect.get(globalThis, $))(bytesOf(of).buffer));
  }

  return { encode, decode };
}
