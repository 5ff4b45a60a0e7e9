/** Keep each instrument's list of texts in step with the course's books and the learner's files. */

import { find, formatSize, h } from "../../dom";
import { listFiles } from "../../python/own-files";
import { onFilesChange } from "../../saved/browser";
import { isTextName } from "../../saved/folder";

interface Reader {
  form: HTMLFormElement;
  corpus: HTMLSelectElement;
}

/** Takes the place of a file that has been removed. */
const FALLBACK = "alice.txt";

function choose(corpus: HTMLSelectElement, name: string): void {
  corpus.value = name;
  corpus.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A file that the learner adds becomes the corpus of the instrument that asked for one. */
export async function offerCorpora(readers: Reader[], recipient?: Reader): Promise<void> {
  async function refresh(): Promise<void> {
    // Without the list Python cannot start either, and the page already says so.
    const files = await listFiles().catch(() => undefined);
    if (!files) return;
    const group = (label: string, own: boolean) => {
      const options = files
        .filter((file) => file.own === own && isTextName(file.name))
        .map(({ name, size }) => h("option", { value: name }, `${name} (${formatSize(size)})`));
      return options.length ? [h("optgroup", { label }, ...options)] : [];
    };
    for (const { corpus } of readers) {
      const before = corpus.value;
      corpus.replaceChildren(...group("Our texts", false), ...group("Your files", true));
      corpus.value = before;
      if (!corpus.value) choose(corpus, FALLBACK);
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
  addEventListener("text-added", async (event) => {
    await refresh();
    if (recipient) choose(recipient.corpus, (event as CustomEvent<string>).detail);
  });
  await refresh();
}
