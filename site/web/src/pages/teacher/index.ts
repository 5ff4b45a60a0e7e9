/** A class's exported files as one table. They are only read: nothing is run, stored or sent. */

import { courseWeeks, type Standing, total } from "../../course";
import { button, download, find, h } from "../../dom";
import { saved } from "../../saved/browser";
import { readExport } from "../../saved/export";
import { formatTime, plural } from "../../wording";
import { receiveFiles } from "../receiving";
import { classCsv } from "./csv";
import { type HandIn, type Learner, label, roster, toHandIn } from "./roster";
import { stuckItems } from "./stuck";

const MAX_FILES = 1000;

function weekCell({ complete, solved, tried, best }: Standing): HTMLElement {
  if (!complete && !tried && best === null) return h("td", null, "–");
  const quiz = best !== null && h("small", null, `quiz ${best}`);
  return h("td", null, `${solved}${complete ? " ✓" : ""} `, quiz);
}

function row(learner: Learner, remove: () => void): HTMLElement {
  const { standings, remarks, namesake, file, time } = learner;
  const notes = [formatTime(time), ...remarks, ...(namesake ? [file] : [])];
  const name = [h("bdi", null, label(learner)), ...notes.map((note) => h("small", null, note))];
  const totals = (["complete", "solved", "best"] as const).map((figure) =>
    h("td", null, String(total(standings, (week) => week[figure]))),
  );
  return h(
    "tr",
    null,
    h("th", { scope: "row" }, ...name),
    ...totals,
    ...standings.map(weekCell),
    h("td", null, button("Remove", remove, { "aria-label": `Remove ${label(learner)}` })),
  );
}

export function mount(): void {
  const root = find(document, "[data-teacher]");
  const status = find(root, "[data-outcome]");
  const progress = find<HTMLProgressElement>(root, "progress");
  const weeks = courseWeeks();
  let files: HandIn[] = [];
  let refused: { file: string; why: string }[] = [];
  let reading = Promise.resolve();

  function fill(part: string, items: HTMLElement[]): void {
    find(root, `[data-part="${part}"]`).hidden = !items.length;
    find(root, `[data-part="${part}"] [data-entries]`).replaceChildren(...items);
  }

  function show(): void {
    const learners = roster(files, weeks);
    const remove = ({ handIns }: Learner) => {
      files = files.filter((file) => !handIns.includes(file));
      show();
      find(root, files.length ? ".table" : "[data-pick]").focus();
    };
    const repeats = learners.flatMap(({ handIns, file, time }) =>
      handIns.slice(1).map((earlier) => ({
        file: earlier.file,
        why: `Its work is counted with ${file}${time > earlier.time ? ", which is newer" : ""}.`,
      })),
    );
    const skipped = [...refused, ...repeats];
    fill(
      "skipped",
      skipped.map(({ file, why }) => h("li", null, h("bdi", null, file), `: ${why}`)),
    );
    fill(
      "class",
      learners.map((learner) => row(learner, () => remove(learner))),
    );
    fill("stuck", stuckItems(weeks, learners));
    const left = skipped.length ? `, ${plural(skipped.length, "file")} skipped` : "";
    status.textContent = `${plural(learners.length, "learner")}${left}.`;
  }

  async function add(batch: File[]): Promise<void> {
    if (files.length + batch.length > MAX_FILES) {
      status.textContent = `Not added: that would make ${plural(files.length + batch.length, "file")}, and the limit is ${plural(MAX_FILES, "file")}. Take one class at a time.`;
      return;
    }
    status.textContent = `Reading ${plural(batch.length, "file")}…`;
    Object.assign(progress, { hidden: false, max: batch.length, value: 0 });
    const nameOf = (file: File) => file.webkitRelativePath || file.name;
    const names = new Set(batch.map(nameOf));
    refused = refused.filter(({ file }) => !names.has(file));
    // One at a time, so that only one learner's own texts are ever in memory.
    for (const file of batch) {
      await readExport(file, saved.course).then(
        (work) => files.push(toHandIn(nameOf(file), work)),
        (error) => refused.push({ file: nameOf(file), why: error.message }),
      );
      progress.value++;
    }
    progress.hidden = true;
    show();
  }

  receiveFiles(root, (batch) => {
    reading = reading.then(() => add(batch));
  });
  find(root, "[data-csv]").addEventListener("click", () => {
    download("class-results.csv", classCsv(weeks, roster(files, weeks)));
  });
  find(root, "[data-clear]").addEventListener("click", () => {
    files = [];
    refused = [];
    show();
    find(root, "[data-pick]").focus();
  });
  find<HTMLFieldSetElement>(root, "fieldset").disabled = false;
}
