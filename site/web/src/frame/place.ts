/** Where the learner was reading, and the link on other pages that leads back there. */

import { courseWeeks, isComplete } from "../course";
import { findAll, siteUrl } from "../dom";
import { saved } from "../saved/browser";

const SETTLE_MS = 200;
const MARKS = "main :is(h2[id], [data-cell], [data-challenge], .think, #questions)";

function showContinue(link: HTMLAnchorElement): void {
  const place = saved.load("place", "last");
  const weeks = courseWeeks();
  const from = weeks.findIndex(({ id }) => id === place?.week);
  const open = weeks.filter(({ id }) => !isComplete(id));
  const next = open.find((week) => weeks.indexOf(week) >= from) ?? open[0];
  if (!next) {
    link.href = siteUrl("progress/");
    link.textContent = "See all that you have done";
  } else if (place || next !== weeks[0]) {
    const anchor = next.id === place?.week && place.anchor;
    link.href = siteUrl(`week-${next.number}/${anchor ? `#${encodeURIComponent(anchor)}` : ""}`);
    link.textContent = `Continue Week ${next.number}`;
  }
}

/** The place is the last mark that begins above the line being read, near the top of the screen. */
function trackPlace(week: string): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const remember = (anchor: string) => {
    const last = saved.load("place", "last");
    if (last?.week !== week || last.anchor !== anchor) saved.set("place", "last", { week, anchor });
  };
  const look = () => {
    clearTimeout(timer);
    timer = undefined;
    const passed = (mark: Element) => mark.getBoundingClientRect().top < innerHeight / 5;
    // Going back to the top, where the links to other pages are, is not reading.
    const mark = findAll(document, MARKS).findLast(passed);
    if (mark) remember(mark.id);
  };
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(look, SETTLE_MS);
  });
  addEventListener("pagehide", () => timer && look());
  if (saved.load("place", "last")?.week !== week) remember("");
  if (location.hash) timer = setTimeout(look, SETTLE_MS);
}

export function mountPlace(): void {
  for (const link of findAll<HTMLAnchorElement>(document, "a[data-continue]")) {
    saved.watch(["week", "place"], () => showContinue(link));
  }
  const { weekId } = document.body.dataset;
  if (weekId) trackPlace(weekId);
}
