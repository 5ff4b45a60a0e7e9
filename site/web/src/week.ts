/** Progress through the weeks: completion, notes, and where the learner was. */

import { courseWeeks, standing } from "./course";
import { findAll, siteUrl } from "./dom";
import { load, loadAll, onChange, save, watch } from "./saved/store";

const isComplete = (week: number | string) => load("week", String(week))?.complete ?? false;

function mountCompletion(toggle: HTMLButtonElement): void {
  const week = toggle.dataset.weekComplete ?? "";
  const ids = findAll(document, "[data-challenge]").map((root) => root.dataset.challenge ?? "");
  toggle.disabled = false;
  toggle.addEventListener("click", () => save("week", week, { complete: !isComplete(week) }));
  watch(["week", "result"], () => {
    toggle.setAttribute("aria-pressed", String(isComplete(week)));
    const solved = ids.filter((id) => load("result", id)?.passed).length;
    const state = isComplete(week) ? " The week is complete; press again to undo." : "";
    const tally = toggle.parentElement?.querySelector("[data-week-tally]");
    if (tally) tally.textContent = `${solved} of ${ids.length} challenges solved.${state}`;
  });
}

function showStatuses(): void {
  const weeks = courseWeeks();
  const records = { week: loadAll("week"), result: loadAll("result"), quiz: {} };
  for (const element of findAll(document, "[data-week-status]")) {
    const number = Number(element.dataset.weekStatus);
    const week = weeks.find((each) => each.number === number);
    const { solved = 0, tried = 0 } = week ? standing(week, records) : {};
    const begun = tried ? `${solved} of ${week?.challenges.length} solved` : "";
    element.toggleAttribute("data-complete", isComplete(number));
    element.textContent = isComplete(number) ? "✓ Complete" : begun;
  }
}

function showContinue(link: HTMLAnchorElement): void {
  const place = load("place", "last");
  const open = courseWeeks().filter(({ number }) => !isComplete(number));
  const next = open.find(({ number }) => number >= (place?.week ?? 0)) ?? open[0];
  if (!next) {
    link.href = siteUrl("progress/");
    link.textContent = "See all that you have done";
  } else if (place || next.number > 1) {
    const anchor = next.number === place?.week && place.anchor;
    link.href = siteUrl(`week-${next.number}/${anchor ? `#${encodeURIComponent(anchor)}` : ""}`);
    link.textContent = `Continue Week ${next.number}`;
  }
}

/** Remember the section or challenge that the learner is reading. */
function trackPlace(week: number): void {
  const remember = (anchor: string) => save("place", "last", { week, anchor });
  const reading = new IntersectionObserver(
    (entries) => {
      const entry = entries.findLast(({ isIntersecting }) => isIntersecting);
      if (entry) remember(entry.target.id);
    },
    { rootMargin: "0px 0px -50% 0px" },
  );
  if (load("place", "last")?.week !== week) remember("");
  for (const mark of findAll(document, "main h2[id], [data-challenge]")) reading.observe(mark);
}

function mountNote(field: HTMLTextAreaElement): void {
  const id = field.dataset.note ?? "";
  const show = () => {
    const text = load("note", id)?.text;
    if (text !== undefined && text !== field.value) field.value = text;
  };
  field.addEventListener("input", () => save("note", id, { text: field.value }));
  onChange((kind, changed) => kind === "note" && changed === id && show());
  show();
}

export function mountWeeks(): void {
  findAll<HTMLButtonElement>(document, "[data-week-complete]").forEach(mountCompletion);
  findAll<HTMLTextAreaElement>(document, "[data-note]").forEach(mountNote);
  watch(["week", "result"], showStatuses);
  for (const link of findAll<HTMLAnchorElement>(document, "a[data-continue]")) {
    watch(["week", "place"], () => showContinue(link));
  }
  if (document.body.dataset.page === "week") trackPlace(Number(document.body.dataset.week));
}
