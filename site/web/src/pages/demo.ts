/** The home page's model. The build worked out every prediction and draw; this only shows them. */

import { announce, find, findAll } from "../dom";

export function mount(): void {
  const demo = find(document, "[data-demo]");
  const text = find(demo, "[data-text]");
  const prediction = find(demo, "[data-prediction]");
  const draw = find<HTMLButtonElement>(demo, "[data-draw]");
  const { start = "", end = "" } = demo.dataset;
  const templates = findAll<HTMLTemplateElement>(demo, "template");
  const words = new Map(templates.map((template) => [template.dataset.word, template]));
  let last = text.lastElementChild?.textContent ?? start;

  function enable(): void {
    for (const button of findAll<HTMLButtonElement>(demo, "button")) button.disabled = false;
  }

  function add(word: string): void {
    const template = words.get(word);
    if (!template) return;
    const [chip = "", ...next] = template.content.cloneNode(true).childNodes;
    const hadFocus = prediction.contains(document.activeElement);
    if (word === start) text.replaceChildren();
    text.append(chip, " ");
    text.scrollTop = text.scrollHeight;
    prediction.replaceChildren(...next);
    last = word;
    enable();
    if (hadFocus) (prediction.querySelector("button") ?? draw).focus({ preventScroll: true });
    announce(text.textContent);
  }

  prediction.addEventListener("click", ({ target }) => {
    const word = (target as Element).closest("li")?.querySelector("button")?.dataset.next;
    if (word) add(word);
  });
  draw.addEventListener("click", () => {
    if (last === end) add(start);
    const draws = words.get(last)?.dataset.draws?.split(" ") ?? [];
    add(draws[Math.floor(Math.random() * draws.length)] ?? end);
  });
  find(demo, "[data-again]").addEventListener("click", () => add(start));
  enable();
}
