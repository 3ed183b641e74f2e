import { find } from "./dom.js";

/** Lights up and names the references to and from the assembly that has the pointer or the focus. */
export function traceReferences(chart: HTMLElement): void {
  const edges = chart.querySelectorAll<SVGElement>(".edge");
  const vertices = chart.querySelectorAll<SVGElement>(".vertex");
  const trace = (target: EventTarget | null) => {
    const vertex = target instanceof Element ? target.closest<SVGElement>(".vertex") : null;
    const chosen = vertex?.dataset.index;
    const neighbours = new Set([chosen]);
    for (const { dataset, classList } of edges) {
      const isOwn = dataset.from === chosen || dataset.to === chosen;
      if (classList.toggle("lit", isOwn)) neighbours.add(dataset.from).add(dataset.to);
    }
    for (const { dataset, classList } of vertices) classList.toggle("lit", neighbours.has(dataset.index));
    chart.classList.toggle("tracing", chosen !== undefined);
    // In a large graph the neighbours may be out of sight.
    find(chart, ".caption").textContent = vertex?.querySelector("title")?.textContent ?? "";
  };
  // In Chromium a focus listener on an SVG element would make that element a tab stop.
  const frame = find(chart, ".scroller");
  for (const type of ["pointerover", "focusin"]) frame.addEventListener(type, ({ target }) => trace(target));
  frame.addEventListener("pointerleave", () => trace(document.activeElement));
  frame.addEventListener("focusout", () => trace(null));
  // The rows are centred, so the edge of a graph that is wider than the window may be blank.
  frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
}
