/** The area under an editor, which shows a run's events as they arrive. */

import { announce, findAll, h } from "../dom";
import { python } from "../python/client";
import { MAX_LINE, type RunEvent, type SliderEvent } from "../python/protocol";
import { render } from "../view";

/** Text with more lines, or more characters, than this scrolls within the output. */
const LONG = { lines: 24, characters: 2000 };

export class Output {
  /** Where each slider stands, by key, if not at its start. Replaced, so that it can be kept. */
  sliders: Record<string, number> = {};
  onSlide = () => {};
  #sliderElements = new Map<string, HTMLElement>();
  #pass: { title: Element; text: string } | undefined;
  #slots = new Map<string, Node>();
  #bars = new Map<string, HTMLElement>();
  #stream: { element: HTMLElement; name: string; lines: number; characters: number } | undefined;
  #input?: HTMLFormElement;
  #answers?: HTMLTextAreaElement;
  /** What the last run showed. It stays until there is something new, so the page does not jump. */
  #stale: ChildNode[] = [];

  constructor(
    readonly element: HTMLElement,
    private readonly home: HTMLElement,
  ) {
    for (const label of findAll(element, "[data-slider]")) {
      const event: SliderEvent = JSON.parse(label.dataset.slider ?? "");
      const slider = this.#createSlider(event);
      label.replaceWith(slider);
    }
  }

  /** The lines given beforehand, in a browser where `input()` cannot wait. */
  get answers(): string[] {
    return this.#answers?.value ? this.#answers.value.split("\n") : [];
  }

  begin(): void {
    this.#stale = [...this.element.childNodes];
    this.#stream = undefined;
    this.#slots.clear();
  }

  /** Remove the last run's output now. Sliders stay put, since one may be under a finger. */
  clear(): void {
    const sliders: ChildNode[] = [...this.#sliderElements.values()];
    for (const node of this.#stale) if (!sliders.includes(node)) node.remove();
    this.#stale = this.#stale.filter((node) => sliders.includes(node));
  }

  /** End a run. Sliders that it did not mention go, unless it broke off early. */
  end(complete: boolean): void {
    this.clear();
    for (const [key, slider] of this.#sliderElements) {
      if (complete && this.#stale.includes(slider)) this.#removeSlider(key);
    }
    for (const bar of this.#bars.values()) bar.remove();
    this.#bars.clear();
    this.#closeInput();
  }

  /** Stop a verdict from saying that the answer is right, or let it again. */
  withholdPass(withheld: boolean): void {
    if (this.#pass) this.#pass.title.textContent = this.#pass.text;
    const title = withheld && this.element.querySelector(".verdict-passed .verdict-title");
    this.#pass = title ? { title, text: title.textContent } : undefined;
    if (title) title.textContent = "Not checked yet.";
  }

  append(...nodes: Node[]): void {
    this.clear();
    this.#stream = undefined;
    this.element.append(...nodes);
  }

  notice(text: string): void {
    this.append(h("p", { class: "notice" }, text));
  }

  show(event: RunEvent): void {
    if (event.type === "text") this.#write(event.text, event.stream);
    if (event.type === "view") this.#place(render(event.view), event.slot);
    if (event.type === "slider") this.#showSlider(event);
    if (event.type === "progress") this.#showProgress(event.label, event.done, event.total);
    if (event.type === "input") this.#ask();
    if (event.type === "needs-answers") this.#askBeforehand();
  }

  #write(text: string, name: string): void {
    if (this.#stream?.name !== name) {
      const element = h("pre", { class: name === "err" ? "stream err" : "stream" });
      this.append(element);
      this.#stream = { element, name, lines: 0, characters: 0 };
    }
    const stream = this.#stream;
    stream.element.append(text);
    stream.lines += text.split("\n").length - 1;
    stream.characters += text.length;
    if (stream.lines > LONG.lines || stream.characters > LONG.characters) {
      stream.element.classList.add("long");
      stream.element.tabIndex = 0;
    }
  }

  #place(node: Node, slot: string | null | undefined): void {
    const previous = slot ? this.#slots.get(slot) : undefined;
    if (previous) this.element.replaceChild(node, previous);
    else this.append(node);
    if (slot) this.#slots.set(slot, node);
  }

  #showSlider(event: SliderEvent): void {
    const existing = this.#sliderElements.get(event.key);
    if (existing?.dataset.values === String(event.values)) {
      this.#stale = this.#stale.filter((node) => node !== existing);
      return;
    }
    existing?.remove();
    for (const [key, old] of this.#sliderElements) {
      const replaced = old.dataset.name === event.name && this.#stale.includes(old);
      if (replaced && key !== event.key) this.#removeSlider(key);
    }
    const slider = this.#createSlider(event);
    const last = findAll(this.element, ":scope > .slider").at(-1);
    if (last) last.after(slider);
    else this.element.prepend(slider);
  }

  #removeSlider(key: string): void {
    this.#sliderElements.get(key)?.remove();
    this.#sliderElements.delete(key);
    this.#setSlider(key, undefined);
  }

  #setSlider(key: string, value: number | undefined): void {
    const { [key]: _, ...others } = this.sliders;
    this.sliders = value === undefined ? others : { ...others, [key]: value };
  }

  #createSlider({ name, values, index, key, start }: SliderEvent): HTMLElement {
    const max = values.length - 1;
    const input = h("input", { type: "range", min: 0, max, value: index, "aria-label": name });
    const shown = h("output", { "aria-hidden": "true" });
    const show = () => {
      shown.textContent = input.ariaValueText = String(values[input.valueAsNumber]);
    };
    input.addEventListener("input", () => {
      show();
      const position = input.valueAsNumber;
      this.#setSlider(key, position === start ? undefined : values[position]);
      this.onSlide();
    });
    show();
    const attributes = { class: "slider", "data-name": name, "data-values": String(values) };
    const slider = h("div", attributes, h("span", null, name), input, shown);
    this.#sliderElements.set(key, slider);
    return slider;
  }

  #showProgress(label: string, done: number, total: number): void {
    let bar = this.#bars.get(label);
    if (done >= total) {
      bar?.remove();
      this.#bars.delete(label);
      return;
    }
    if (!bar) {
      bar = h("label", { class: "run-progress" }, label, h("progress"));
      this.#bars.set(label, bar);
      this.clear();
      this.element.append(bar);
    }
    if (done) Object.assign(bar.lastChild as HTMLProgressElement, { max: total, value: done });
  }

  #ask(): void {
    const prompt = this.#stream?.element.textContent?.split("\n").at(-1)?.trim();
    const field = h("input", {
      type: "text",
      "aria-label": prompt || "Your input",
      autocapitalize: "off",
      autocomplete: "off",
      maxlength: MAX_LINE,
    });
    const form = h("form", { class: "input-line" }, field, h("button", null, "Enter"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      python.answer(field.value);
      this.#closeInput();
    });
    this.#input = form;
    this.clear();
    this.element.append(form);
    this.#stream?.element.scrollTo(0, this.#stream.element.scrollHeight);
    // Take the focus only from this cell: the learner may be typing somewhere else by now.
    const focused = document.activeElement;
    if (focused === document.body || this.element.parentElement?.contains(focused)) field.focus();
    else announce("Your code is waiting for input.");
  }

  #closeInput(): void {
    if (this.#input?.contains(document.activeElement)) this.home.focus({ preventScroll: true });
    this.#input?.remove();
  }

  #askBeforehand(): void {
    if (this.#answers) return;
    this.#answers = h("textarea", { rows: 3, autocapitalize: "off" });
    const text = "This browser cannot pause for input(). Type your answers, one a line, then Run.";
    this.element.after(
      h("div", { class: "cell-note answers" }, h("label", null, text, this.#answers)),
    );
  }
}
