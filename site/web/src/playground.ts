/** The playground: examples to start from, the files in the working folder, and downloads. */

import { type Cell, cellOf } from "./cell";
import { announce, button, download, find, findAll, formatSize, h, setHidden } from "./dom";
import { python } from "./python/client";
import { listFiles, onFilesChange } from "./saved/files";
import { windDown } from "./stepper";

interface FolderEntry {
  name: string;
  size: number;
}

function mountExamples(root: HTMLElement, cell: Cell): void {
  const examples = findAll<HTMLButtonElement>(root, "[data-example]");
  const takeBack = find(root, "[data-take-back]");
  const run = find(cell.root, '[data-action="run"]');
  const isExample = (code: string) => examples.some(({ dataset }) => dataset.example === code);
  let own = "";

  const load = (code: string) => {
    if (cell.code.trim() && !isExample(cell.code)) {
      own = cell.code;
      cell.replace(code);
    } else {
      // An untouched example would only push the learner's own work out of "Earlier code".
      cell.draft.overwrite(code);
    }
    setHidden(takeBack, !own || own === code, run);
    windDown(cell);
    cell.output.begin();
    cell.output.end(true);
  };

  for (const example of examples) {
    example.disabled = false;
    example.addEventListener("click", () => {
      load(example.dataset.example ?? "");
      const kept = own ? " Your code is kept under Earlier code." : "";
      announce(`“${example.textContent}” is in the editor.${kept}`);
    });
  }
  takeBack.addEventListener("click", () => {
    load(own);
    announce("Your code is in the editor.");
  });
}

function mountFiles(root: HTMLElement, cell: Cell): void {
  const list = find(root, "[data-files]");
  const status = find(root, "[data-files-status]");
  let folder: FolderEntry[] = [];
  let shown = "";

  async function save(name: string): Promise<void> {
    status.textContent =
      cell.root.dataset.status === "running" ? "Waiting for the run to end…" : "";
    try {
      const reply = await python.request<{ base64?: string; error?: string }>({
        op: "read_file",
        name,
      });
      if (reply.base64 === undefined) throw new Error(reply.error);
      const text = atob(reply.base64);
      const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
      download(name.replaceAll("/", "-"), new Blob([bytes]));
      status.textContent = "";
    } catch (error) {
      status.textContent = (error as Error).message;
    }
  }

  async function show(): Promise<void> {
    const given = await listFiles();
    const written = folder.filter(
      (file) => !given.some(({ name, size }) => name === file.name && size === file.size),
    );
    const files = [
      ...written.map((file) => ({ ...file, origin: "written by your code" })),
      ...given
        .filter((file) => !written.some(({ name }) => name === file.name))
        .map((file) => ({ ...file, origin: file.own ? "yours" : "from the course" })),
    ];
    // Redrawing the same list would drop the focus of someone who is on it.
    if (JSON.stringify(files) === shown) return;
    shown = JSON.stringify(files);
    const items = files.map(({ name, size, origin }) =>
      h(
        "li",
        null,
        h("code", null, name),
        h("span", null, `${formatSize(size)}, ${origin}`),
        button("Download", () => save(name), { "aria-label": `Download ${name}` }),
      ),
    );
    list.replaceChildren(...items);
  }

  async function refresh(askPython: boolean): Promise<void> {
    try {
      if (askPython) {
        folder = (await python.request<{ files?: FolderEntry[] }>({ op: "files" })).files ?? [];
      }
      await show();
    } catch {
      // The page already says so when Python, or the list of its files, cannot be had.
    }
  }

  new MutationObserver(() => {
    if (cell.root.dataset.status !== "running") refresh(python.ready);
  }).observe(cell.root, { attributeFilter: ["data-status"] });
  onFilesChange(() => refresh(folder.length > 0));
  python.onRestart(() => {
    folder = [];
    refresh(false);
  });
  refresh(false);
}

export function mount(): void {
  const root = find(document, "[data-playground]");
  const cell = cellOf(find(root, "[data-cell]"));
  mountExamples(root, cell);
  mountFiles(root, cell);
  const downloadCode = find<HTMLButtonElement>(root, "[data-download-code]");
  downloadCode.disabled = false;
  downloadCode.addEventListener("click", () => {
    download("playground.py", new Blob([cell.code], { type: "text/x-python" }));
  });
}
