/** The progress page, which is also the printed report. */

import { courseWeeks, needsReview, questionIds, standing, total, type Week } from "../../course";
import { find } from "../../dom";
import { downloadWork, saved } from "../../saved/browser";
import type { Records } from "../../saved/records";
import { formatTime, plural } from "../../wording";
import { mountImport } from "./importing";
import { otherWork, retiredWork, weekWork } from "./work";

function showScores(root: HTMLElement, weeks: Week[], records: Records): void {
  const standings = weeks.map((week) => {
    const scores = standing(week, records);
    const row = find(root, `[data-row="${week.number}"]`);
    find(row, "[data-complete]").textContent = scores.complete ? "✓ Complete" : "";
    find(row, "[data-solved]").textContent = `${scores.solved} of ${week.challenges.length}`;
    find(row, "[data-right]").textContent =
      scores.best === null ? "Not taken" : `${scores.best} of ${week.questions.length}`;
    return scores;
  });
  const complete = total(standings, (week) => week.complete);
  const solved = total(standings, (week) => week.solved);
  const challenges = total(weeks, (week) => week.challenges.length);
  find(root, "[data-summary]").textContent =
    `${complete} of ${weeks.length} weeks complete, ${solved} of ${challenges} challenges solved.`;

  const missed = total(weeks.flatMap(questionIds), (id) => needsReview(records.mark[id]));
  find(root, "[data-missed]").hidden = !missed;
  find(root, "[data-missed] a").textContent = `Review ${plural(missed, "missed question")}`;
}

function showWork(root: HTMLElement, weeks: Week[], records: Records): void {
  const parts = {
    weeks: weeks.flatMap((week) => weekWork(week, records)),
    retired: retiredWork(weeks, records),
    other: otherWork(records),
  };
  for (const [name, entries] of Object.entries(parts)) {
    const part = find(root, `[data-work="${name}"]`);
    part.hidden = !entries.length;
    find(part, "[data-entries]").replaceChildren(...entries);
  }
}

function mountName(root: HTMLElement): void {
  const field = find<HTMLInputElement>(root, "[data-name]");
  const showByline = () => {
    const parts = [field.value.trim() || "No name given", formatTime(Date.now())];
    find(root, "[data-byline]").textContent = parts.join(" · ");
  };
  field.addEventListener("input", () => saved.set("profile", "me", { name: field.value }));
  saved.watch(["profile"], () => {
    const name = saved.load("profile", "me")?.name ?? "";
    if (name !== field.value) field.value = name;
    showByline();
  });
  addEventListener("beforeprint", showByline);
}

export function mount(): void {
  const root = find(document, "[data-progress]");
  const weeks = courseWeeks();
  let due = false;
  const show = () => {
    const records = saved.records();
    showScores(root, weeks, records);
    showWork(root, weeks, records);
    due = false;
  };
  // An import changes hundreds of records at a stroke.
  saved.onChange((kind) => {
    if (due || kind === "place" || kind === "profile") return;
    due = true;
    setTimeout(show);
  });
  show();
  mountName(root);
  mountImport(root);
  find(root, "[data-print]").addEventListener("click", () => print());
  find(root, "[data-export]").addEventListener("click", async () => {
    const unnamed = saved.load("profile", "me")?.name.trim()
      ? ""
      : " It has no name in it: to hand it in, type your name and export again.";
    find(root, "[data-outcome]").textContent = await downloadWork().then(
      () => `Your work is in your downloads, as one file.${unnamed}`,
      (error) => `Not exported. ${error.message}`,
    );
  });
  find<HTMLFieldSetElement>(root, "fieldset").disabled = false;
}
