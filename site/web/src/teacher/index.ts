/** A class's exported files as one table. They are only read: nothing is run, stored or sent. */

import { courseWeeks, type Standing, total } from "../course";
import { button, download, find, h } from "../dom";
import { receiveFiles } from "../receiving";
import { readExport } from "../saved/format";
import { formatTime, plural } from "../wording";
import { classCsv } from "./csv";
import { type Learner, label, type Roster, roster, toLearner } from "./roster";
import { stuckItems } from "./stuck";

const MAX_FILES = 1000;

function weekCell({ complete, solved, tried, answered, right }: Standing): HTMLElement {
  if (!complete && !tried && !answered) return h("td", null, "–");
  const quiz = answered > 0 && h("small", null, `quiz ${right}`);
  return h("td", null, `${solved}${complete ? " ✓" : ""} `, quiz);
}

function row(learner: Roster["learners"][number], remove: () => void): HTMLElement {
  const { standings, remarks, namesake, file, time } = learner;
  const notes = [formatTime(time), ...remarks, ...(namesake ? [file] : [])];
  const name = [h("bdi", null, label(learner)), ...notes.map((note) => h("small", null, note))];
  const totals = (["complete", "solved", "right"] as const).map((figure) =>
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
  let files: Learner[] = [];
  let refused: { file: string; why: string }[] = [];
  let reading = Promise.resolve();

  function fill(part: string, items: HTMLElement[]): void {
    find(root, `[data-part="${part}"]`).hidden = !items.length;
    find(root, `[data-part="${part}"] [data-entries]`).replaceChildren(...items);
  }

  function show(): void {
    const { learners, replaced } = roster(files);
    const remove = ({ records }: Learner) => {
      const older = replaced.filter(({ later }) => later.records === records);
      files = files.filter(
        (file) => file.records !== records && !older.some(({ earlier }) => earlier === file),
      );
      show();
      find(root, files.length ? ".table" : "[data-pick]").focus();
    };
    const repeats = replaced.map(({ earlier, later }) => ({
      file: earlier.file,
      why: `The same work is in ${later.file}${later.time > earlier.time ? ", which is newer" : ""}.`,
    }));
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
      await readExport(file).then(
        (work) => files.push(toLearner(nameOf(file), work, weeks)),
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
    download("class-results.csv", classCsv(weeks, roster(files).learners));
  });
  find(root, "[data-clear]").addEventListener("click", () => {
    files = [];
    refused = [];
    show();
    find(root, "[data-pick]").focus();
  });
  find<HTMLFieldSetElement>(root, "fieldset").disabled = false;
}
