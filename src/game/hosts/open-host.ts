import type { HostKind } from "../config.js";
import type { Host, HostOptions } from "./host.js";

/** Each is loaded only when it is used. */
export async function openHost(kind: HostKind, options: HostOptions): Promise<Host> {
  switch (kind) {
    case "headless":
      return (await import("./headless.js")).headlessHost(options);
    case "editor":
      return (await import("./editor.js")).editorHost(options);
    case "player":
      return (await import("./player.js")).playerHost(options);
    case "command":
      return (await import("./command.js")).commandHost(options);
    case "browser":
      return (await import("./browser/host.js")).browserHost(options);
  }
}
