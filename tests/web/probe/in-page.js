import { exposeProbe, game } from "./probe.js";

document.body.innerHTML = `
  <div id="menu" style="position: absolute; z-index: 1; width: 300px; height: 200px">
    <h1 id="title">Sheep Farm</h1>
    <button name="play">Play</button>
  </div>
  <div id="ad"><button name="play">Ad</button></div>`;
document.querySelector("#menu button").onclick = () => Object.assign(game, { counter: 100 });

exposeProbe({
  nextFrame: () => new Promise(requestAnimationFrame),
  read: () => localStorage.getItem("counter"),
  write: (text) => localStorage.setItem("counter", text),
});
