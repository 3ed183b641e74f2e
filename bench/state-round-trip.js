// Times `game.state` on the headless example against a bare echo over loopback TCP, each in a process of its own.
// The two take turns, so that a busy machine slows both.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { fileURLToPath } from "node:url";
import { startGame } from "playproof";

const [ROUNDS, CALLS, WARM_UP_ROUNDS] = [15, 2000, 5];
const ECHO = `const server = require("node:net").createServer({ noDelay: true }, (socket) => socket.pipe(socket));
  server.listen(0, "127.0.0.1", () => console.log(server.address().port));
  process.stdin.on("end", () => process.exit()).resume();`;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function startEcho() {
  const server = spawn(process.execPath, ["-e", ECHO], { stdio: ["pipe", "pipe", "inherit"] });
  const port = Number(String(await once(server.stdout, "data")));
  const socket = connect({ host: "127.0.0.1", port, noDelay: true });
  const message = Buffer.alloc(100, "x");
  let answered;
  socket.on("data", () => answered());
  return {
    call: () =>
      new Promise((resolve) => {
        answered = resolve;
        socket.write(message);
      }),
    close() {
      socket.destroy();
      server.stdin.end();
    },
  };
}

async function microsecondsOf(call) {
  const began = performance.now();
  for (let count = 0; count < CALLS; count++) await call();
  return ((performance.now() - began) * 1000) / CALLS;
}

const echo = await startEcho();
const game = await startGame({ project: fileURLToPath(new URL("../examples/colony", import.meta.url)) });
const calls = {
  "bare echo": echo.call,
  "state outcome": () => game.state("outcome"),
  "state world.Day": () => game.state("world.Day"),
  "state world": () => game.state("world"),
};
const times = Object.fromEntries(Object.keys(calls).map((name) => [name, []]));
for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
  for (const [name, call] of Object.entries(calls)) {
    const time = await microsecondsOf(call);
    if (round >= 0) times[name].push(time);
  }
}
await game.close();
echo.close();
for (const [name, own] of Object.entries(times)) {
  const ratio = median(own) / median(times["bare echo"]);
  console.log(`${name.padEnd(16)} ${median(own).toFixed(0).padStart(5)} µs  ${ratio.toFixed(2)} × echo`);
}
