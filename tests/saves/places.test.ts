import { relative } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { gameKey, placesOf } from "../../src/editor/saves/places.js";
import { userFolder } from "../../src/shared/user-folder.js";
import { makeMachine, onWindows, platforms } from "./support/machine.js";

const places = (platform, companyName, productName, env = {}) => {
  const { folders, prefs } = placesOf({ companyName, productName }, { platform, env, home: "/home" });
  return { folders, prefs: prefs.map(({ address }) => address) };
};

describe.skipIf(onWindows)("where saves are", () => {
  it("on Windows", () => {
    expect(places("win32", "Acme", "My Game")).toEqual({
      folders: ["/home/AppData/LocalLow/Acme/My Game"],
      prefs: ["HKEY_CURRENT_USER\\Software\\Unity\\UnityEditor\\Acme\\My Game"],
    });
  });

  it("on macOS", () => {
    expect(places("darwin", "Acme", "My Game")).toEqual({
      folders: [
        "/home/Library/Application Support/Acme/My Game",
        "/home/Library/Application Support/unity.Acme.My Game",
        "/home/Library/Caches/Acme/My Game",
      ],
      prefs: ["unity.Acme.My Game", "com.Acme.My Game"],
    });
  });

  it("on Linux, with and without this shell's variables", () => {
    const { folders, prefs } = places("linux", "Acme", "Game", { XDG_CONFIG_HOME: "/xdg", XDG_DATA_HOME: "relative" });
    expect(folders).toEqual(["/xdg", "/home/.config", "/home/.local/share"].map((base) => `${base}/unity3d/Acme/Game`));
    const nameless = ["/xdg/unity3d/unknown/unknown", "/home/.config/unity3d/unknown/unknown"];
    expect(prefs).toEqual([...folders, ...nameless].map((folder) => `${folder}/prefs`));
  });

  it.each([
    ["win32", "Acme Co., Ltd.", "Castle: Souls", "/home/AppData/LocalLow/Acme Co_, Ltd_/Castle_ Souls"],
    ["win32", "Acme Co., Ltd.", "Duel", "/home/AppData/LocalLow/Acme Co., Ltd_/Duel"],
    ["win32", "Acme Inc.", "A/B", "HKEY_CURRENT_USER\\Software\\Unity\\UnityEditor\\Acme Inc.\\A/B"],
    ["linux", "Acme Inc.", "Why?", "/home/.config/unity3d/Acme Inc_/Why_"],
    ["linux", " Café ", "A/B", "/home/.config/unity3d/Cafe/A_B/prefs"],
    ["darwin", "R&D", "Why?", "unity.R_D.Why?"],
    ["darwin", "R&D", "Why?", "/home/Library/Application Support/R&D/Why?"],
  ])("on %s, for %s and %s, includes %s", (platform, company, product, place) => {
    expect(Object.values(places(platform, company, product)).flat()).toContain(place);
  });

  it("is never a wider folder or key, and one lock covers all spellings", () => {
    const unit = fc.constantFrom(".", "..", "/", "\\", " ", "a", "É", ":", "\0", "\u0301");
    const name = fc.string({ unit, maxLength: 4 }).filter((text) => /[^.\s]/.test(text));
    const bases = /^(AppData\/LocalLow|Library\/(Application Support|Caches)|\.(config|local\/share)\/unity3d)\//;
    const property = fc.property(fc.constantFrom(...platforms), name, name, (platform, companyName, productName) => {
      const { folders, prefs } = places(platform, companyName, productName);
      expect(folders).not.toEqual([]);
      for (const folder of folders.filter((each) => !each.includes("/unity."))) {
        const parts = relative("/home", folder).replace(bases, "").split("/");
        expect(parts).toEqual([expect.stringMatching(/[^.\s]/), expect.stringMatching(/[^.\s]/)]);
        const spelled = { companyName: parts[0], productName: parts[1] };
        expect(gameKey(spelled, platform)).toBe(gameKey({ companyName, productName }, platform));
      }
      if (platform === "win32") for (const key of prefs) expect(key).toMatch(/UnityEditor(\\[^\\]+){2,}$/);
      if (platform === "darwin") for (const domain of prefs) expect(domain).not.toContain("/");
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  it.each(["", " ", ".", ".."])("is unknown for the name %j, so the run is refused", async (name) => {
    for (const setting of ["companyName", "productName"]) {
      await expect(makeMachine().protect({ project: { [setting]: name } })).rejects.toMatchObject({
        problems: [{ code: "saves-unprotected", message: expect.stringContaining(setting) }],
      });
    }
  });

  it.each([
    ["win32", { LOCALAPPDATA: "/local" }, "/local/Playproof"],
    ["win32", {}, "/home/AppData/Local/Playproof"],
    ["darwin", { XDG_STATE_HOME: "/state" }, "/home/Library/Application Support/Playproof"],
    ["linux", { XDG_STATE_HOME: "/state" }, "/state/playproof"],
    ["linux", { XDG_STATE_HOME: "" }, "/home/.local/state/playproof"],
  ])("Playproof's own folder on %s with %j is %s", (platform, env, folder) => {
    expect(userFolder({ platform, env, home: "/home" })).toBe(folder);
  });
});
