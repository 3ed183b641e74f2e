// Plain JavaScript, like reports.js, because the benchmark uses both with no test runner.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

export const noChromium = !executablePath && "chromium is not on PATH; Debian has it in the package of that name";

export async function launchChromium() {
  if (noChromium) throw new Error(noChromium);
  const { chromium } = await import("playwright-core");
  const offline = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--no-first-run", ...offline] });
}
