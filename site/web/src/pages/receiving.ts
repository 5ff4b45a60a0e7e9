/** Exported files that are picked, dropped or pasted, kept out of the learner's own texts. */

import { filesOf, findAll } from "../dom";

/**
 * Give `take` the files picked with any `[data-pick]` button of `root`, and those dropped or pasted
 * on the page that it `wants`. Such a button opens the hidden file input that follows it.
 */
export function receiveFiles(
  root: HTMLElement,
  take: (files: File[]) => void,
  wants: (files: File[]) => boolean = () => true,
): void {
  for (const opener of findAll<HTMLButtonElement>(root, "[data-pick]")) {
    const picker = opener.nextElementSibling as HTMLInputElement;
    opener.addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      if (picker.files?.length) take([...picker.files]);
      picker.value = "";
    });
  }
  const claim = (event: DragEvent | ClipboardEvent) => {
    const files = filesOf(event);
    if (!files.length || !wants(files) || document.querySelector("#files-dialog[open]")) return;
    event.preventDefault();
    take(files);
  };
  // The document hears an event before the window, where "Your files" listens.
  document.addEventListener("drop", claim);
  document.addEventListener("paste", claim);
}
