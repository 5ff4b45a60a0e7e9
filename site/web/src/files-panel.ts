/** Dropping, picking, pasting and removing the learner's own texts. */

import { button, find, findAll, formatSize, h } from "./dom";
import { python } from "./python/client";
import { UPLOAD_PATH } from "./python/protocol";
import {
  freeName,
  listFiles,
  onFilesChange,
  ownFiles,
  removeFile,
  safeName,
  saveFile,
} from "./saved/files";

const MAX_FILE_BYTES = 20e6;

/** Keep a file as clean UTF-8, so that a plain `open()` reads it. Returns a line for the learner. */
async function add(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) {
    return `${file.name} is ${formatSize(file.size)}. The limit is ${MAX_FILE_BYTES / 1e6} MB, so use a part of it.`;
  }
  const request = { op: "decode_file", path: UPLOAD_PATH, name: file.name };
  const reply = await python.request<{ text?: string; error?: string }>(request, { upload: file });
  if (reply.text === undefined) return `Not added. ${reply.error}`;
  const files = await listFiles();
  let name = safeName(file.name);
  const mine = (await ownFiles()).find((own) => own.name === name);
  // A different text under a name that is taken goes beside the first, never over it.
  if ((await mine?.blob.text()) !== reply.text) {
    name = freeName(
      name,
      files.map((each) => each.name),
    );
    await saveFile(name, reply.text);
  }
  return `Added ${name}. Open it from any editor as "${name}".`;
}

class Panel {
  #status = h("div", { role: "status" });
  #list = h("ul", { "aria-label": "Your files" });
  #picker = h("input", { type: "file", multiple: true, "aria-label": "Choose a text file" });

  constructor(root: HTMLElement) {
    this.#picker.addEventListener("change", () => {
      this.addAll([...(this.#picker.files ?? [])]);
      this.#picker.value = "";
    });
    const how = `Drop a text or CSV file here, up to ${MAX_FILE_BYTES / 1e6} MB. It stays in this browser and is never uploaded.`;
    const zone = h("div", { class: "drop-zone" }, h("p", null, how), this.#picker);
    root.append(zone, this.#pasteForm(), this.#status, this.#list);
    onFilesChange(() => this.#showFiles());
    this.#showFiles();
  }

  async addAll(files: File[]): Promise<void> {
    this.#status.replaceChildren();
    for (const file of files) {
      const line = h("p", null, `Reading ${file.name}…`);
      this.#status.append(line);
      line.textContent = await add(file).catch((error) => error.message);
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

  async #showFiles(): Promise<void> {
    const items = (await ownFiles()).map(({ name, blob }) => {
      const remove = async () => {
        await removeFile(name);
        const undo = async () => {
          await saveFile(name, await blob.text());
          this.#status.replaceChildren();
          this.#picker.focus();
        };
        const undoButton = button("Undo", undo);
        this.#status.replaceChildren(h("p", null, `Removed ${name}. `, undoButton));
        undoButton.focus();
      };
      const label = h("span", null, h("code", null, name), ` ${formatSize(blob.size)}`);
      return h("li", null, label, button("Remove", remove, { "aria-label": `Remove ${name}` }));
    });
    this.#list.replaceChildren(...items);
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
  const take = (event: Event, data: DataTransfer | null) => {
    if (event.defaultPrevented || !data?.files.length) return;
    event.preventDefault();
    const near = event.target instanceof Element ? event.target.closest("[data-own-files]") : null;
    (panels.get(near) ?? open()).addAll([...data.files]);
  };
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("paste", (event) => take(event, event.clipboardData));
}
