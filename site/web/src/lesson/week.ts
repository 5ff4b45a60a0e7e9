/** Progress through the weeks: completion and notes. */

import { courseWeeks, isComplete, standing } from "../course";
import { findAll } from "../dom";
import { saved } from "../saved/browser";
import { SavedNote } from "../saved/writing";

function mountCompletion(toggle: HTMLButtonElement): void {
  const week = document.body.dataset.weekId ?? "";
  const ids = findAll(document, "[data-challenge]").map((root) => root.dataset.challenge ?? "");
  toggle.disabled = false;
  toggle.addEventListener("click", () => {
    saved.set("week", week, { complete: toggle.getAttribute("aria-pressed") !== "true" });
  });
  saved.watch(["week", "result"], () => {
    toggle.setAttribute("aria-pressed", String(isComplete(week)));
    const solved = ids.filter((id) => saved.load("result", id)?.solved).length;
    const state = isComplete(week) ? " The week is complete; press again to undo." : "";
    const tally = toggle.parentElement?.querySelector("[data-week-tally]");
    if (tally) tally.textContent = `${solved} of ${ids.length} challenges solved.${state}`;
  });
}

function showStatuses(): void {
  const weeks = courseWeeks();
  const records = { week: {}, result: weeks.length ? saved.loadAll("result") : {}, score: {} };
  for (const element of findAll(document, "[data-week-status]")) {
    const id = element.dataset.weekId ?? "";
    const week = weeks.find((each) => each.id === id);
    const { solved = 0, tried = 0 } = week ? standing(week, records) : {};
    const begun = tried ? `${solved} of ${week?.challenges.length} solved` : "";
    element.toggleAttribute("data-complete", isComplete(id));
    element.textContent = isComplete(id) ? "✓ Complete" : begun;
  }
}

function mountNote(field: HTMLTextAreaElement): void {
  const note = new SavedNote(saved, field.dataset.note ?? "");
  const show = () => {
    note.adopt();
    if (note.text !== field.value) field.value = note.text;
  };
  // What was typed before this script arrived was typed without sight of the saved note.
  if (field.value) note.add(field.value);
  field.addEventListener("input", () => note.edit(field.value));
  saved.onChange((kind, id) => kind === "note" && id === note.id && show());
  show();
}

export function mountWeeks(): void {
  findAll<HTMLButtonElement>(document, "[data-week-complete]").forEach(mountCompletion);
  findAll<HTMLTextAreaElement>(document, "[data-note]").forEach(mountNote);
  saved.watch(["week", "result"], showStatuses);
}
