// The least of dev servers: the current folder's scripts, and one page that runs game.js.
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";

const imports = { "playproof/bridge": "/node_modules/playproof/dist/node/bridge/index.js" };
const page = `<!doctype html><meta charset="utf-8"><script type="importmap">${JSON.stringify({ imports })}</script>
<body><script type="module" src="/game.js"></script>`;

createServer(async ({ url }, response) => {
  if (url === "/" || url.startsWith("/fallback/")) return response.setHeader("Content-Type", "text/html").end(page);
  // By this a page tells a test how far it has come.
  if (url === "/mark") return writeFile("mark", "").then(() => response.end());
  const script = await readFile(`.${url}`).catch(() => undefined);
  response.writeHead(script ? 200 : 404, { "Content-Type": "text/javascript" }).end(script ?? "Not found");
}).listen(process.env.PORT, "127.0.0.1");
