import picocolors from "picocolors";
import type { Disagreement, ParityReport } from "../shared/parity.js";
import { locationOf, plural } from "../shared/wording.js";
import { oneLine, quote, renderProblems } from "./terminal.js";

const messageLines = 6;

/** Every disagreement, and then the conclusion. */
export function renderParity({ outcome, summary, disagreements, problems }: ParityReport, useColor: boolean): string {
  const colors = picocolors.createColors(useColor);
  const block = ({ name, headless, unity, pinned, ...place }: Disagreement) =>
    [
      colors.bold(`${pinned ? colors.yellow("PINNED") : colors.red("DIFFERS")} ${oneLine(name)}`),
      `  headless: ${headless.status}`,
      ...quote(headless.message, messageLines),
      `  Unity: ${unity.status}`,
      ...quote(unity.message, messageLines),
      ...(place.file ? [`  at ${colors.cyan(oneLine(locationOf(place)))}`] : []),
    ].join("\n");
  const { compared, disagreed, pinned, onlyHeadless, needsEditor } = summary;
  const counts = [
    `${compared - disagreed} of ${plural(compared, "verdict")} ${compared === 1 ? "agrees" : "agree"} with Unity's`,
    disagreed > pinned && `${plural(disagreed - pinned, "differs", "differ")}`,
    pinned > 0 && `${plural(pinned, "differs and is", "differ and are")} pinned in playproof-baseline.json`,
  ];
  const left = [
    onlyHeadless > 0 && `${onlyHeadless} with no verdict from Unity`,
    needsEditor > 0 && `${plural(needsEditor, "that needs", "that need")} the Editor`,
  ].filter(Boolean);
  const headline = compared > 0 ? `${counts.filter(Boolean).join(", ")}.` : "Nothing was compared.";
  const footer = [
    colors.bold((outcome === "passed" ? colors.green : colors.red)(headline)),
    left.length > 0 && colors.dim(`Not compared: ${left.join(", ")}.`),
    disagreed > pinned && "To leave those that differ to the Editor, run again with --pin and commit the baseline.",
  ];
  const blocks = [...disagreements.map(block), renderProblems(problems).trimEnd(), footer.filter(Boolean).join("\n")];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
