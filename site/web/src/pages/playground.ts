/** The playground: examples to start from, the files in the working folder, and downloads. */

import { type Cell, cellOf } from "../cell/cell";
import { windDown } from "../cell/stepper";
import {
  announce,
  button,
  download,
  find,
  findAll,
  formatSize,
  h,
  setHidden,
  siteUrl,
} from "../dom";
import { ownFiles } from "../python/own-files";
import { type Mount, texts } from "../release";
import { files, onFilesChange } from "../saved/browser";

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

async function fetchText({ url, offset, size }: Mount): Promise<Blob | undefined> {
  const response = await fetch(siteUrl(url));
  return response.ok ? (await response.blob()).slice(offset, offset + size) : undefined;
}

function mountFiles(root: HTMLElement): void {
  const list = find(root, "[data-files]");
  const status = find(root, "[data-files-status]");

  function item(name: string, about: string, read: () => Promise<BlobPart | undefined>) {
    const save = async () => {
      const bytes = await read().catch(() => undefined);
      if (bytes) download(name.replaceAll("/", "-"), new Blob([bytes]));
      status.textContent = bytes ? "" : `${name} could not be fetched. Check your connection.`;
    };
    const saver = button("Download", save, { "aria-label": `Download ${name}` });
    return h("li", null, h("code", null, name), h("span", null, about), saver);
  }

  async function show(): Promise<void> {
    const mine = (await ownFiles()).flatMap(({ name, value: { parts, from } }) =>
      parts
        .filter(({ path }) => !path.endsWith("/"))
        .map(({ path, size, hash }) => {
          const origin = from === "code" ? "written by your code" : "yours";
          return item(name + path, `${formatSize(size)}, ${origin}`, () => files.bytes(hash));
        }),
    );
    const ours = texts.map((text) =>
      item(text.path, `${formatSize(text.size)}, from the course`, () => fetchText(text)),
    );
    list.replaceChildren(...mine, ...ours);
  }

  onFilesChange(show);
  show();
}

export function mount(): void {
  const root = find(document, "[data-playground]");
  const cell = cellOf(find(root, "[data-cell]"));
  mountExamples(root, cell);
  mountFiles(root);
  const downloadCode = find<HTMLButtonElement>(root, "[data-download-code]");
  downloadCode.disabled = false;
  downloadCode.addEventListener("click", () => {
    download("playground.py", new Blob([cell.code], { type: "text/x-python" }));
  });
}
