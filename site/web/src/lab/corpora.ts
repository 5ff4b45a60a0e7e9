/** Keep each instrument's list of texts in step with the course's books and the learner's files. */

import { find, formatSize, h } from "../dom";
import { listFiles, onFilesChange, ownFiles } from "../saved/files";

interface Reader {
  form: HTMLFormElement;
  corpus: HTMLSelectElement;
  /** Changes when a file is saved again under its old name. */
  edition: number;
}

/** A file that the learner adds becomes the corpus of the instrument that asked for one. */
export async function offerCorpora(readers: Reader[], recipient?: Reader): Promise<void> {
  let known: Map<string, number> | undefined;

  async function refresh(): Promise<void> {
    const [files, own] = await Promise.all([listFiles().catch(() => []), ownFiles()]);
    const added = known && own.find(({ name, time }) => known?.get(name) !== time);
    known = new Map(own.map(({ name, time }) => [name, time]));
    if (!files.length) return;
    const group = (label: string, isOwn: boolean) => {
      const options = files
        .filter((file) => file.own === isOwn)
        .map(({ name, size }) => h("option", { value: name }, `${name} (${formatSize(size)})`));
      return options.length ? [h("optgroup", { label }, ...options)] : [];
    };
    for (const reader of readers) {
      const before = reader.corpus.value;
      reader.corpus.replaceChildren(...group("Our texts", false), ...group("Your files", true));
      reader.corpus.value = added && reader === recipient ? added.name : before;
      if (!reader.corpus.value) reader.corpus.selectedIndex = 0;
      if (reader.corpus.value === added?.name) reader.edition++;
      if (reader.corpus.value !== before || before === added?.name) {
        reader.corpus.dispatchEvent(new Event("input", { bubbles: true }));
      }
    }
  }

  for (const reader of readers) {
    find(reader.form, "[data-open-files]").addEventListener("click", () => {
      recipient = reader;
    });
    reader.corpus.addEventListener("input", () => {
      for (const other of readers) {
        if (other.form.dataset.state === "closed") other.corpus.value = reader.corpus.value;
      }
    });
  }
  onFilesChange(refresh);
  await refresh();
}
