// The script of every page. The build bundles it, with what it imports, for `document.ts` to embed.
import { traceReferences } from "./graph.js";
import { animateList, focusSearchOnSlash } from "./list.js";
import { offerThemes } from "./theme.js";

offerThemes();
for (const list of document.querySelectorAll<HTMLElement>(".list")) animateList(list);
for (const chart of document.querySelectorAll<HTMLElement>(".chart:has(.graph)")) traceReferences(chart);
focusSearchOnSlash();
