import { join } from "node:path";
import { usageError } from "../../../shared/failure.js";
import { thisHost } from "../../../shared/user-folder.js";
import type { Host, HostOptions } from "../host.js";
import { openSite } from "./dev-server.js";
import { findBrowser } from "./find-browser.js";

/** The user's own Chrome, Edge or Chromium, on a profile in the sandbox. */
export async function browserHost(options: HostOptions): Promise<Host> {
  const { root, config, sandbox } = options;
  if (!config.browser) {
    throw usageError(
      "No browser game is configured.",
      'Set game.browser in playproof.json, such as {"server": ["vite", "--port", "{port}"]}.',
    );
  }
  const executable = findBrowser(root, config.browser.executable, thisHost());
  const site = await openSite(config.browser, options);
  // The sandbox lies in the project, and every dev server's watcher passes over a folder of that name.
  const profile = join(sandbox, "node_modules", "profile");
  const order = { ...config.browser, executable, profile, site, timeoutMs: config.startTimeoutMs };
  const open = async () => (await import("./browser.js")).Browser.open(order);
  return {
    safeFolders: [],
    async launch(folder) {
      const { PageGame } = await import("./page-game.js");
      return new PageGame(folder, await open(), site);
    },
    async storedPrefs(changes) {
      const browser = await open();
      try {
        await browser.prepare([]);
        await browser.showBlank();
        return await browser.close(changes);
      } finally {
        await browser.kill();
      }
    },
    close: site.close,
  };
}
