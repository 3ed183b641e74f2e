/** Lights up the references to and from the assembly that has the pointer or the focus. */
export function traceReferences(graph: SVGElement): void {
  const edges = graph.querySelectorAll<SVGElement>(".edge");
  const vertices = graph.querySelectorAll<SVGElement>(".vertex");
  const trace = (target: EventTarget | null) => {
    const chosen = target instanceof Element ? target.closest<SVGElement>(".vertex")?.dataset.index : undefined;
    const neighbours = new Set([chosen]);
    for (const { dataset, classList } of edges) {
      const isOwn = dataset.from === chosen || dataset.to === chosen;
      if (classList.toggle("lit", isOwn)) neighbours.add(dataset.from).add(dataset.to);
    }
    for (const { dataset, classList } of vertices) classList.toggle("lit", neighbours.has(dataset.index));
    graph.classList.toggle("tracing", chosen !== undefined);
  };
  // In Chromium a focus listener on an SVG element would make that element a tab stop.
  const frame = graph.parentElement;
  for (const type of ["pointerover", "focusin"]) frame?.addEventListener(type, ({ target }) => trace(target));
  frame?.addEventListener("pointerleave", () => trace(document.activeElement));
  frame?.addEventListener("focusout", () => trace(null));
}
