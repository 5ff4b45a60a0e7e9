// @vitest-environment happy-dom

import { expect, test, vi } from "vitest";
import {
  challengeLink,
  courseWeeks,
  isComplete,
  needsReview,
  questionIds,
  standing,
  total,
} from "../src/course";
import { saved } from "../src/saved/browser";
import { UNTRIED } from "../src/saved/records";
import { records, solved, tried, WEEK } from "./samples";

// With a DOM, Vite takes the address in `siteUrl` for that of an asset, and rewrites it.
vi.mock("../src/dom", async (real) => ({
  ...(await real<object>()),
  siteUrl: (path: string) => `/${path}`,
}));
vi.mock("../src/saved/browser", async () => {
  const { Browser } = await import("./saved/world");
  return { saved: new Browser().open().store };
});

test("the outline comes from the page, if the page has one", () => {
  expect(courseWeeks()).toEqual([]);
  const outline = JSON.stringify({ weeks: [WEEK] });
  document.body.innerHTML = `<script id="course" type="application/json">${outline}</script>`;
  expect(courseWeeks()).toEqual([WEEK]);
});

test("an address has the week's number, and a key has its id", () => {
  const link = challengeLink(WEEK, { id: "b", title: "", kind: "code" }, "Open");
  expect(link.getAttribute("href")).toBe("/week-3/#b");
  expect(questionIds(WEEK)).toEqual(["counting/p", "counting/q"]);
});

test("a week is complete only while it is marked so", () => {
  expect(isComplete("counting")).toBe(false);
  for (const complete of [true, false]) {
    saved.set("week", "counting", { complete });
    expect(isComplete("counting")).toBe(complete);
  }
});

test.each([
  [undefined, false],
  [{ right: true, reviewed: false, time: 1 }, false],
  [{ right: false, reviewed: true, time: 1 }, false],
  [{ right: false, reviewed: false, time: 1 }, true],
])("whether %j needs review", (mark, expected) => {
  expect(needsReview(mark)).toBe(expected);
});

test("a week that was never opened has no score, rather than a score of 0", () => {
  expect(standing(WEEK, records())).toEqual({ complete: false, solved: 0, tried: 0, best: null });
});

test("a standing counts what the week has today, and a hint is not a try", () => {
  const work = records({
    week: { counting: { complete: true, time: 1 } },
    result: { a: solved(), b: tried(), c: { ...UNTRIED, hints: 1 }, gone: solved() },
    score: { counting: ["gone p"] },
  });
  expect(standing(WEEK, work)).toEqual({ complete: true, solved: 1, tried: 2, best: 1 });
});

test("a total takes true for 1 and null for 0", () => {
  expect(total([2, true, false, null], (figure) => figure)).toBe(3);
});
