/** Adding one text: showing what Python understood of it, and asking what it could not tell. */

import { type Columns, columnPicker, type PickedColumn } from "../column-picker";
import { button, formatSize, h } from "../dom";
import { python } from "../python/client";
import { UPLOAD_PATH } from "../python/protocol";
import { files, readFiles } from "../saved/browser";
import { safeName } from "../saved/folder";
import { hash } from "../saved/hash";

export const MAX_FILE_BYTES = 20e6;

/** What `slm_runner.running.texts.preview` answers. */
interface Preview extends Columns {
  text: string;
  encoding: string;
  encodingName: string;
  unsure: boolean;
  notes: string[];
  /** Where there is a choice: the encodings by name, and passages that tell them apart. */
  encodings?: Record<string, string>;
  letters?: string[];
  /** Why no sentences can be read from the text. */
  problem?: string;
  size?: string;
  first?: string[];
}

const quoted = (lines: string[]) =>
  h("blockquote", { translate: "no" }, ...lines.map((line) => h("p", { dir: "auto" }, line)));

let cards = 0;

export class NewText {
  /** One line on how things stand, for a live region. */
  readonly line = h("p");
  readonly card = h("div", { class: "new-text", hidden: true, tabindex: -1 });
  // The controls are made once, so that the focus stays on them while the rest changes.
  #encoding = h("div");
  #letters = h("div");
  #columns = h("div");
  #understood = h("div");
  #choices: { encoding?: string; column?: number } = {};
  #kept?: { name: string; hash: string };
  #queue = Promise.resolve();

  constructor(
    private readonly file: File,
    private readonly waitIn: HTMLElement,
  ) {
    this.line.textContent = `Reading ${file.name}…`;
    const title = h("code", { translate: "no" }, file.name);
    this.card.append(title, this.#encoding, this.#letters, this.#columns, this.#understood);
    this.#encoding.addEventListener("change", ({ target }) => {
      this.#choices.encoding = (target as HTMLSelectElement).value;
      this.read();
    });
    this.#columns.addEventListener("change", ({ target }) => {
      this.#choices.column = Number((target as HTMLInputElement).value);
      this.read();
    });
  }

  /** Read the file as chosen so far. It is kept if it raises no doubt, or is `confirmed`. */
  read(confirmed = false): Promise<void> {
    this.#queue = this.#queue
      .then(() => this.#read(confirmed))
      .catch(({ message }) => {
        this.line.textContent = `Not ${this.#kept ? "changed" : "added"}. ${message}`;
      });
    return this.#queue;
  }

  async #read(confirmed: boolean): Promise<void> {
    const { file, waitIn } = this;
    if (file.size > MAX_FILE_BYTES) {
      throw new Error(
        `${file.name} is ${formatSize(file.size)}. The limit is ${MAX_FILE_BYTES / 1e6} MB, so use a part of it.`,
      );
    }
    const request = { op: "decode_file", path: UPLOAD_PATH, name: file.name, ...this.#choices };
    const reply = await python.request<Preview & { error?: string }>(request, {
      upload: file,
      waitIn,
    });
    if (reply.text === undefined) throw new Error(reply.error ?? "Reading it was stopped.");
    const unsure = reply.unsure || this.#choices.encoding;
    if (confirmed || this.#kept || !(unsure || reply.problem)) await this.#keep(reply.text);
    this.line.textContent = this.#standing(reply);
    this.#show(reply);
  }

  /** Keep the text as UTF-8, so that a plain `open()` reads it, in place of an earlier reading. */
  async #keep(text: string): Promise<void> {
    const bytes = new TextEncoder().encode(text);
    const [earlier, digest] = [this.#kept, this.#kept && hash(bytes)];
    if (!earlier || earlier.hash !== digest) {
      if (earlier) await withdraw(earlier);
      const name = await files.add(safeName(this.file.name), bytes);
      this.#kept = { name, hash: digest ?? hash(bytes) };
      dispatchEvent(new CustomEvent("text-added", { detail: name }));
    }
    const { column } = this.#choices;
    if (column && this.#kept) {
      const detail: PickedColumn = { name: this.#kept.name, column };
      dispatchEvent(new CustomEvent("column-picked", { detail }));
    }
  }

  #standing({ problem, size }: Preview): string {
    const name = this.#kept?.name;
    if (!name) {
      return problem
        ? `Not added. ${problem}`
        : `Not added yet. Do the letters of ${this.file.name} look right?`;
    }
    if (size || problem) return `Added ${name}. Open it from any editor as "${name}".`;
    return `Added ${name}. It is a table, so choose its column.`;
  }

  #show(preview: Preview): void {
    const { encodings, letters = [], columns = [], size, first = [], notes, problem } = preview;
    this.card.hidden = false;
    if (encodings && !this.#encoding.hasChildNodes()) {
      const options = Object.entries(encodings).map(([value, label]) =>
        h("option", { value, selected: value === preview.encoding }, label),
      );
      const label = "If these letters look wrong, try another encoding";
      this.#encoding.append(h("label", null, label, h("select", null, ...options)));
    }
    this.#letters.replaceChildren(letters.length ? quoted(letters) : "");
    if (!this.#columns.contains(document.activeElement)) {
      this.#columns.replaceChildren(
        columns.length ? columnPicker(`column-${cards++}`, preview) : "",
      );
    }
    const { column } = this.#choices;
    const call = this.#kept && column && `load_corpus("${this.#kept.name}", column=${column})`;
    const confirm = () => {
      this.card.focus();
      this.read(true);
    };
    const parts = [
      h("p", null, `${preview.encodingName}.`, size && ` ${size}. It begins:`),
      size && quoted(first),
      ...notes.map((note) => h("p", null, note)),
      this.#kept && problem && h("p", null, problem),
      call && h("p", null, "In code, read it with ", h("code", { translate: "no" }, call)),
      !this.#kept && button(problem ? "Add it anyway, for my own code" : "Add it", confirm),
    ];
    this.#understood.replaceChildren(h("div", null, ...parts.map((part) => part || null)));
  }
}

/** Take back a file as we added it. One that code has changed since stays. */
async function withdraw(kept: { name: string; hash: string }): Promise<void> {
  const entry = (await readFiles()).entries.find(
    ({ name, value }) =>
      name === kept.name && value.state === "current" && value.parts[0]?.hash === kept.hash,
  );
  if (!entry) return;
  await files.remove(entry);
  await files.forget({ ...entry, value: { ...entry.value, state: "removed" } });
}
