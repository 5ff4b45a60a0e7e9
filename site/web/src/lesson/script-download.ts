/** The learner's passing answers, put together as a script for a laptop. */

import { download, find } from "../dom";
import { python } from "../python/client";
import { saved } from "../saved/browser";

async function downloadScript(status: HTMLElement): Promise<void> {
  status.textContent = "Putting your code together…";
  const results = Object.entries(saved.loadAll("result"));
  const answers = Object.fromEntries(results.map(([id, { passes }]) => [id, passes[0]?.text]));
  try {
    const { script } = await python.request<{ script: string }>({ op: "script", answers });
    download("my_language_model.py", new Blob([script], { type: "text/x-python" }));
    status.textContent = "Saved as my_language_model.py. Its first lines say how to run it.";
  } catch (error) {
    status.textContent = (error as Error).message;
  }
}

export function mount(): void {
  const root = find(document, "[data-script-download]");
  const start = find<HTMLButtonElement>(root, "button");
  start.disabled = false;
  start.addEventListener("click", () => downloadScript(find(root, '[role="status"]')));
}
