/** The code in one editor: saved as it is typed, and never replaced without a way back. */

import { button, find, h, setHidden } from "./dom";
import { keepEarlier, load, onChange, save } from "./saved/store";

/** Fires `change` whenever `code` changes, and `replace` when that came from outside the editor. */
export class Draft extends EventTarget {
  readonly starter: string;
  code: string;
  #basedOn: string;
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
    this.code = this.#basedOn = this.starter;
    this.#run = find(root, '[data-action="run"]');
    this.#reset = find(root, '[data-action="reset"]');
    this.#history = find(root, '[data-action="history"]');
    this.#reset.addEventListener("click", () => this.#restart());
    this.#history.addEventListener("click", () => this.#listVersions(!!this.#versions.hidden));
    find(root, ".toolbar").after(this.#offer, this.#versions);
    this.#adopt();
    onChange((kind, changed) => {
      if (changed === id && (kind === "draft" || kind === "earlier")) this.#adopt();
    });
  }

  /** Save what the learner has typed. */
  edit(code: string): void {
    if (code === this.code) return;
    const elsewhere = this.#saved();
    // Another tab may have written a moment ago, before this one could hear of it.
    const unseen = elsewhere?.code === this.code ? undefined : elsewhere?.code;
    this.code = code;
    this.#save();
    if (unseen) this.#keep(unseen);
    this.dispatchEvent(new Event("change"));
  }

  /** Put other code in the editor, keeping the present code under "Earlier code". */
  replace(code: string): void {
    if (code !== this.code) this.#keep(this.code);
    this.overwrite(code);
  }

  /** Put other code in the editor, in place of code that is not the learner's own. */
  overwrite(code: string): void {
    this.edit(code);
    this.dispatchEvent(new Event("replace"));
  }

  #restart(): void {
    this.#basedOn = this.starter;
    this.replace(this.starter);
    this.#save();
  }

  #save(): void {
    save("draft", this.id, { code: this.code, starter: this.#basedOn });
  }

  #keep(code: string): void {
    if (code.trim() && code !== this.starter) keepEarlier(this.id, { code, time: Date.now() });
  }

  /** The saved draft, unless it is only a starter, in which case today's starter serves. */
  #saved() {
    const saved = load("draft", this.id);
    return saved?.code === saved?.starter ? undefined : saved;
  }

  #adopt(): void {
    const saved = this.#saved();
    const code = saved?.code ?? this.starter;
    this.#basedOn = saved?.starter ?? this.starter;
    if (code !== this.code) {
      this.code = code;
      this.dispatchEvent(new Event("change"));
      this.dispatchEvent(new Event("replace"));
    }
    this.#history.hidden = !load("earlier", this.id)?.versions.length;
    setHidden(this.#reset, code === this.starter, this.#run);
    this.#offerNewStarter(this.#basedOn !== this.starter);
  }

  #offerNewStarter(offered: boolean): void {
    setHidden(this.#offer, !offered, this.#run);
    if (!offered || this.#offer.hasChildNodes()) return;
    this.#offer.append(
      h("p", null, "The starter code has changed since you began. Your own code is above."),
      h("pre", { tabindex: 0 }, this.starter),
      button("Use the new starter", () => this.#restart()),
      button("Keep my code", () => {
        this.#basedOn = this.starter;
        this.#save();
      }),
    );
  }

  #listVersions(open: boolean): void {
    this.#history.setAttribute("aria-expanded", String(open));
    setHidden(this.#versions, !open, this.#history);
    if (!open) return;
    const entries = (load("earlier", this.id)?.versions ?? []).flatMap(({ code, time }) => [
      h("p", null, `Your code until ${new Date(time).toLocaleString()}`),
      h("pre", { tabindex: 0 }, code),
      button("Restore", () => {
        this.replace(code);
        this.#listVersions(false);
      }),
    ]);
    this.#versions.replaceChildren(...entries);
  }
}
