/** The answer to a choice or ordering challenge, as the text that the grader takes. */

import { announce, button, findAll } from "../dom";
import { saved } from "../saved/browser";

/**
 * Bring the options to life, and return a function that reads the present answer. `changed` is
 * called whenever that may be different, whether by the learner's hand here or in another tab.
 */
export function mountChoice(id: string, list: HTMLElement, changed: () => void): () => string {
  const radios = findAll<HTMLInputElement>(list, "input");
  const read = () => radios.find((radio) => radio.checked)?.value ?? "";
  list.addEventListener("change", () => saved.set("answer", id, { text: read() }));
  saved.watch(["answer"], () => {
    for (const radio of radios) radio.checked = radio.value === saved.load("answer", id)?.text;
    changed();
  });
  return read;
}

export function mountOrder(id: string, list: HTMLElement, changed: () => void): () => string {
  const items = () => findAll(list, ":scope > li");
  const textOf = (item: HTMLElement) => item.dataset.text ?? "";
  const read = () => items().map(textOf).join("\n");

  function move(item: HTMLElement, up: boolean): void {
    // Moving the neighbour instead leaves the focus where it is.
    const neighbour = up ? item.previousElementSibling : item.nextElementSibling;
    if (neighbour) item[up ? "after" : "before"](neighbour);
    saved.set("answer", id, { text: read() });
    changed();
    announce(`Now number ${items().indexOf(item) + 1} of ${items().length}.`);
  }

  for (const item of items()) {
    const name = item.textContent?.trim();
    item.append(
      button("↑", () => move(item, true), { "aria-label": `Move up: ${name}` }),
      button("↓", () => move(item, false), { "aria-label": `Move down: ${name}` }),
    );
  }
  saved.watch(["answer"], () => {
    const order = saved.load("answer", id)?.text;
    if (order === undefined || order === read()) return;
    const place = (item: HTMLElement) => order.split("\n").indexOf(textOf(item));
    list.append(...items().sort((a, b) => place(a) - place(b)));
    changed();
  });
  return read;
}
