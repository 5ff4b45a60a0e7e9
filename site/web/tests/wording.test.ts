import { expect, test, vi } from "vitest";
import { UNTRIED } from "../src/saved/records";
import { codeOf, describeResult, formatTime, lastAnswer, plural } from "../src/wording";
import { records, solved, tried } from "./samples";

vi.mock("../src/saved/browser", () => ({}));

const draft = (...codes: string[]) => ({
  seen: { A: 1 },
  versions: codes.map((code) => ({ by: "A", time: 1, value: { code, starter: "starter" } })),
});

test("only one of a thing is singular", () => {
  const words = [0, 1, 1200].map((count) => plural(count, "check"));
  expect(words).toEqual(["0 checks", "1 check", "1,200 checks"]);
});

test("a time is local, with its month in letters", () => {
  expect(formatTime(new Date(2027, 2, 4, 15, 7).getTime())).toMatch(/^4 Mar 2027\D+15:07$/);
});

test.each([
  [undefined, "Not checked"],
  [{ ...UNTRIED, hints: 2 }, "Not solved yet: 2 hints"],
  [tried({ hints: 1, sawSolution: 5 }), "Not solved yet: 1 check, 1 hint, opened the solution"],
  [solved({ sawSolution: 5 }), "✓ Solved: 2 checks, opened the solution"],
  // What came after the pass is not held against it.
  [solved({ attempts: 9, hints: 3, sawSolution: 30 }), "✓ Solved: 2 checks"],
])("result %# is described", (result, words) => {
  expect(describeResult(result)).toBe(words);
});

test("a starter is not the learner's code", () => {
  expect(codeOf(draft("mine", "starter"))).toEqual(["mine", ""]);
  expect(codeOf(undefined)).toEqual([]);
});

test.each([
  ["a pass, over later edits", "code", solved(), "edited", "right"],
  ["the draft, over a failure", "code", tried(), "edited", "edited"],
  ["a failure, over the starter", "code", tried(), "starter", "wrong"],
  ["nothing, if nothing was done", "code", UNTRIED, "starter", ""],
  ["a choice, over scratch work", "choice", tried({ failed: { text: "`a`", time: 1 } }), "x", "a"],
  ["an order, over scratch work", "order", tried(), "x", "wrong"],
])("the last answer is %s", (_, kind, result, code, expected) => {
  const work = records({ result: { a: result }, draft: { a: draft(code) } });
  expect(lastAnswer({ id: "a", title: "", kind }, work)).toBe(expected);
});
