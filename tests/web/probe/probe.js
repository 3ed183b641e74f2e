// The probe game of docs/protocol.md, for a page and for Node.
import { command, expose, predicate, refuse, saveFinished, shouldUpdate, track } from "playproof/bridge";

class Goat {
  #secret = "derived";
  Friend = this;

  tell() {
    return this.#secret;
  }
}

export const game = { counter: 0, updates: 0, scene: "Menu" };

export function exposeProbe({ nextFrame, read, write }) {
  let gate;
  const newGate = () =>
    new Promise((resolve, reject) => {
      gate = { resolve, reject };
    });
  const fail = (message) => {
    throw new Error(message);
  };
  const set = (fields) => void Object.assign(game, fields);

  (async () => {
    for (;;) {
      await nextFrame();
      if (shouldUpdate()) game.updates++;
    }
  })();

  const echoed = [
    { text: "string" },
    { size: "number" },
    { sky: ["Sun", "Rain"] },
    { "flag?": "boolean" },
    { "...rest": "int" },
  ];
  const logged = [{ type: ["Log", "Warning", "Error"] }, { text: "string" }, { "times?": "int" }];
  expose({
    engine: { scenes: () => [game.scene] },
    services: { farm: { barn: () => (game.scene === "Menu" ? undefined : {}) } },
    tick: () => void game.counter++,
    commands: {
      count: command("Sets the counter.", [{ to: "int" }], (counter) => set({ counter })),
      echo: command("", echoed, (text, size, sky, flag = true, ...rest) => ({ text, size, sky, flag, rest })),
      no: () => false,
      refuse: command("", [{ reason: "string" }], (reason) => void refuse(reason)),
      throw: () => fail("on purpose"),
      slow: newGate,
      release: command("", [{ "fails?": "boolean" }], (fails) =>
        fails ? gate.reject(new Error("disk")) : gate.resolve(1000),
      ),
      track: command("", [{ id: "string" }], (id) => void track(id, newGate())),
      async blink() {
        await nextFrame();
        game.counter = 7;
        await nextFrame();
        game.counter = 0;
      },
      log: command("", logged, (type, text, times = 1) => {
        for (let left = times; left > 0; left--) console[{ Log: "log", Warning: "warn", Error: "error" }[type]](text);
      }),
      save() {
        write(String(game.counter));
        saveFinished();
      },
      load: () => set({ counter: Number(read()) }),
      scene: command("", [{ name: "string" }], (scene) => void nextFrame().then(() => set({ scene }))),
      hang() {
        for (;;);
      },
    },
    state: {
      counter: () => game.counter,
      updates: () => game.updates,
      broken: () => fail("not now"),
      zoo() {
        const goat = new Goat();
        return { goat, again: goat, tags: ["a", "z"], odd: Number.NaN, third: 1 / 3 };
      },
    },
    predicates: { counter_over: predicate("", [{ limit: "int" }], (limit) => game.counter > limit) },
  });
}
