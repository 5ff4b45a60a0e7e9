/** Adding the learner's own texts, and removing and restoring their files. */

import { button, confirming, filesOf, find, findAll, formatSize, h } from "../dom";
import { files, onFilesChange, readFiles } from "../saved/browser";
import { type Entry, isFolder, safeName, sizeOf } from "../saved/folder";
import { forgetFormat1 } from "../saved/vault";
import { MAX_FILE_BYTES, NewText } from "./new-text";

function item({ name, value }: Entry, ...buttons: HTMLElement[]): HTMLElement {
  const about = [
    formatSize(sizeOf(value)),
    value.state === "removed" && "removed",
    value.from === "code" ? "written by your code" : value.state !== "current" && "as you added it",
  ];
  const title = h("code", null, isFolder(value) ? `${name}/` : name);
  const label = h("span", null, title, ` ${about.filter(Boolean).join(", ")}`);
  return h("li", null, label, h("span", { class: "file-actions" }, ...buttons));
}

class Panel {
  #status = h("div", { role: "status", tabindex: -1 });
  #cards = h("div");
  #list = h("ul", { "aria-label": "Your files" });
  #spare = h("ul", { "aria-label": "Removed files and earlier versions" });
  #drawer = h(
    "details",
    { hidden: true },
    h("summary", null, "Removed files and earlier versions"),
    this.#spare,
  );
  #picker = h("input", { type: "file", multiple: true, "aria-label": "Choose a text file" });

  constructor(root: HTMLElement) {
    this.#picker.addEventListener("change", () => {
      this.addAll([...(this.#picker.files ?? [])]);
      this.#picker.value = "";
    });
    const how = `Drop a text, CSV or JSON Lines file here, up to ${MAX_FILE_BYTES / 1e6} MB. It stays in this browser and is never uploaded.`;
    const zone = h("div", { class: "drop-zone" }, h("p", null, how), this.#picker);
    root.append(zone, this.#pasteForm(), this.#status, this.#cards, this.#list, this.#drawer);
    onFilesChange(() => this.#showFiles());
    this.#showFiles();
  }

  async addAll(picked: File[]): Promise<void> {
    this.#status.replaceChildren();
    this.#cards.replaceChildren();
    for (const file of picked) {
      const text = new NewText(file, this.#status);
      this.#status.append(text.line);
      this.#cards.append(text.card);
      await text.read();
    }
  }

  #pasteForm(): HTMLElement {
    const name = h("input", { type: "text", value: "my-text.txt", autocapitalize: "off" });
    const text = h("textarea", { rows: 5, required: true });
    const form = h(
      "form",
      null,
      h("label", null, "Text", text),
      h("label", null, "File name", name),
      h("button", null, "Add this text"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      // The byte-order mark leaves no doubt about the encoding, however short the text.
      this.addAll([new File(["\uFEFF", text.value], safeName(name.value))]);
    });
    return h("details", null, h("summary", null, "Or paste some text"), form);
  }

  /** The focus goes to the words, so that a second press of a key presses nothing. */
  #say(...words: (string | HTMLElement)[]): void {
    this.#status.replaceChildren(h("p", null, ...words));
    this.#cards.replaceChildren();
    this.#status.focus();
  }

  async #remove(entry: Entry): Promise<void> {
    await files.remove(entry);
    const undo = () => this.#restore({ ...entry, value: { ...entry.value, state: "removed" } });
    this.#say(`Removed ${entry.name}. `, button("Undo", undo));
  }

  async #restore(entry: Entry): Promise<void> {
    this.#say(`Restored ${await files.restore(entry)}.`);
  }

  async #forget(entry: Entry): Promise<void> {
    await forgetFormat1(entry.name, await files.bytes(entry.value.parts[0]?.hash ?? ""));
    await files.forget(entry);
    this.#say(`Deleted ${entry.name} for good.`);
  }

  async #showFiles(): Promise<void> {
    const entries = [...(await readFiles()).entries].sort((a, b) => a.name.localeCompare(b.name));
    const [current, spare] = [[], []] as [HTMLElement[], HTMLElement[]];
    for (const entry of entries) {
      const labelled = (verb: string) => ({ "aria-label": `${verb} ${entry.name}` });
      if (entry.value.state === "current") {
        const remove = button("Remove", () => this.#remove(entry), labelled("Remove"));
        current.push(item(entry, remove));
      } else {
        const restore = button("Restore", () => this.#restore(entry), labelled("Restore"));
        const forget = confirming("Delete", () => this.#forget(entry), labelled("Delete"));
        spare.push(item(entry, restore, forget));
      }
    }
    this.#list.replaceChildren(...current);
    this.#spare.replaceChildren(...spare);
    this.#drawer.hidden = !spare.length;
  }
}

export function mountFilePanels(): void {
  const dialog = find<HTMLDialogElement>(document, "#files-dialog");
  const panels = new Map<Element | null, Panel>();
  const panelOf = (root: HTMLElement) => {
    const panel = panels.get(root) ?? new Panel(root);
    panels.set(root, panel);
    return panel;
  };
  const open = () => {
    const panel = panelOf(find(dialog, "[data-own-files]"));
    if (!dialog.open) dialog.showModal();
    return panel;
  };
  findAll(document, "main [data-own-files]").forEach(panelOf);
  for (const opener of findAll(document, "[data-open-files]"))
    opener.addEventListener("click", open);

  // A file dropped or pasted anywhere is taken, unless some part of the page has claimed it.
  const take = (event: DragEvent | ClipboardEvent) => {
    const given = filesOf(event);
    if (event.defaultPrevented || !given.length) return;
    event.preventDefault();
    const near = event.target instanceof Element ? event.target.closest("[data-own-files]") : null;
    (panels.get(near) ?? open()).addAll(given);
  };
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", take);
  addEventListener("paste", take);
}
