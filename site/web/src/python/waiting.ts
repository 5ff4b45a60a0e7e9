/** Says what a request is waiting for, with the way to that code and a button that stops it. */

import { button, find, findAll, h } from "../dom";
import type { Request } from "./protocol";

/** The cell, challenge or instrument that made a request, if it has a place on the page. */
function sourceOf({ id, challenge, op }: Request): HTMLElement | undefined {
  if (op === "lab") return findAll(document, '[data-instrument][data-state="busy"]')[0];
  return findAll(document, "[data-cell], [data-challenge]").find(
    ({ dataset }) => (dataset.challenge ?? dataset.cell) === (challenge ?? id),
  );
}

/** Show the pointer in `place`, or over the page. Returns it, to be removed when the wait ends. */
export function pointTo(
  running: Request,
  stop: () => void,
  place: HTMLElement | undefined,
): HTMLElement {
  const source = sourceOf(running);
  const title = source?.matches("[data-challenge]") && `“${find(source, "h3").textContent}”`;
  const name = title || (running.op === "lab" ? "an instrument" : "another cell");
  const link = source && h("a", { href: `#${source.id}` }, name);
  link?.addEventListener("click", (event) => {
    event.preventDefault();
    link.closest("dialog")?.close();
    const controls = '.input-line input, [data-action="stop"]:not([hidden])';
    const target = source && findAll(source, controls).at(-1);
    (target ?? source)?.scrollIntoView({ block: "center" });
    target?.focus();
  });
  const doing = source?.querySelector(".input-line") ? "is asking for input" : "is still running";
  const pointer = h(
    "div",
    { class: place ? "waiting" : "page-notice", role: "status" },
    h("p", null, "Waiting for ", link ?? "other code", `, which ${doing}.`),
    button("Stop it", stop),
  );
  (place ?? find(document, "#notices")).append(pointer);
  return pointer;
}
