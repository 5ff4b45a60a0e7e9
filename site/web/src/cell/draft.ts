/** The code in one editor: saved as it is typed, and never replaced without a way back. */

import { button, confirming, find, h, setHidden } from "../dom";
import { saved } from "../saved/browser";
import { SavedCode } from "../saved/writing";
import { formatTime } from "../wording";

/**
 * Fires `change` whenever `code` changes. If that came from outside the editor it then fires
 * `replace`, whose `detail` says whether it was done elsewhere: in another tab, or by an import.
 */
export class Draft extends EventTarget {
  readonly starter: string;
  #saved: SavedCode;
  /** Whether what is checked is this code, and not a picked option. */
  #isAnswer: boolean;
  #reset: HTMLButtonElement;
  #history: HTMLButtonElement;
  #run: HTMLElement;
  #offer = h("div", { class: "cell-note", hidden: true });
  #versions = h("div", { class: "earlier-code", hidden: true });

  constructor(
    readonly id: string,
    root: HTMLElement,
  ) {
    super();
    this.starter = find(root, "[data-starter]").dataset.starter ?? "";
    this.#saved = new SavedCode(saved, id, this.starter);
    this.#isAnswer = !root.querySelector("[data-answer]");
    this.#run = find(root, '[data-action="run"]');
    this.#reset = find(root, '[data-action="reset"]');
    this.#history = find(root, '[data-action="history"]');
    this.#reset.addEventListener("click", () => this.replace(this.starter, this.starter));
    this.#history.addEventListener("click", () => this.#listVersions(!!this.#versions.hidden));
    find(root, ".toolbar").after(this.#offer, this.#versions);
    this.#showButtons();
    saved.onChange((kind, changed) => {
      if (changed !== id || (kind !== "draft" && kind !== "result")) return;
      this.#change(() => this.#saved.adopt(), "elsewhere");
      this.#showButtons();
    });
  }

  get code(): string {
    return this.#saved.code;
  }

  /** Save what the learner has typed. */
  edit(code: string): void {
    if (code !== this.code) this.#change(() => this.#saved.edit(code), "editor");
  }

  /** Put other code in the editor, keeping the present code under "Earlier code". */
  replace(code: string, starter?: string): void {
    this.#change(() => this.#saved.replace(code, starter), "page");
  }

  /** Put other code in the editor, in place of code that is not the learner's own. */
  overwrite(code: string): void {
    this.#change(() => this.#saved.edit(code), "page");
  }

  #change(act: () => void, from: "editor" | "page" | "elsewhere"): void {
    const before = this.code;
    act();
    if (this.code === before) return;
    this.dispatchEvent(new Event("change"));
    if (from === "editor") return;
    this.dispatchEvent(new CustomEvent("replace", { detail: from === "elsewhere" }));
  }

  #earlier() {
    return this.#saved.earlier(this.#isAnswer ? saved.load("result", this.id)?.passes : []);
  }

  #showButtons(): void {
    setHidden(this.#history, !this.#earlier().length, this.#run);
    if (!this.#versions.hidden) this.#listVersions(true);
    setHidden(this.#reset, this.code === this.starter, this.#run);
    const offered = this.#saved.basedOn !== this.starter;
    setHidden(this.#offer, !offered, this.#run);
    if (!offered || this.#offer.hasChildNodes()) return;
    this.#offer.append(
      h("p", null, "The starter code has changed since you began. Your own code is above."),
      h("pre", { tabindex: 0 }, this.starter),
      button("Use the new starter", () => this.replace(this.starter, this.starter)),
      button("Keep my code", () => this.#saved.edit(this.code, this.starter)),
    );
  }

  #listVersions(wanted: boolean): void {
    const earlier = wanted ? this.#earlier() : [];
    const home = this.#history.hidden ? this.#run : this.#history;
    if (this.#versions.contains(document.activeElement)) home.focus({ preventScroll: true });
    this.#history.setAttribute("aria-expanded", String(earlier.length > 0));
    this.#versions.hidden = !earlier.length;
    const entries = earlier.map(({ code, time, passed }) =>
      h(
        "div",
        null,
        h("p", null, `Your code ${passed ? "that passed on" : "of"} ${formatTime(time)}`),
        h("pre", { tabindex: 0 }, code),
        button("Restore", () => {
          this.replace(code);
          this.#listVersions(false);
        }),
        !passed && confirming("Delete", () => this.#saved.forget(code)),
      ),
    );
    this.#versions.replaceChildren(...entries);
  }
}
