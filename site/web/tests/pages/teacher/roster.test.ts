import { expect, test, vi } from "vitest";
import { type HandIn, label, roster } from "../../../src/pages/teacher/roster";
import { handIn, solved, tried, WEEK } from "../../samples";

vi.mock("../../../src/saved/browser", () => ({}));

const rows = (...handIns: HandIn[]) =>
  roster(handIns, [WEEK]).map((learner) => [label(learner), ...learner.remarks]);

test("a name is tidied, and cut to a length that fits", () => {
  expect(handIn("", " Zoe\u0308\n\u0007 Li ", []).name).toBe("Zoë Li");
  expect(handIn("", "x".repeat(500), []).name).toHaveLength(100);
});

test("one learner's files make one row, with all their work and the newest file's name", () => {
  const home = handIn("home.json", "ada", ["1"], { result: { a: solved() } });
  const school = handIn("school.json", "Ada", ["2", "1"], { result: { b: solved() } });
  expect(roster([home, school], [WEEK])).toMatchObject([
    { name: "Ada", file: "school.json", remarks: [], standings: [{ solved: 2 }] },
  ]);
});

test("a name alone does not make two files one learner's", () => {
  expect(rows(handIn("a", "Sam", ["1"]), handIn("b", "sam", ["2"]))).toEqual([
    ["sam", "Same name as another"],
    ["Sam", "Same name as another"],
  ]);
});

test("work saved in the same millisecond joins files, unless their ids differ", () => {
  const work = { result: { a: solved() } };
  expect(rows(handIn("a", "Sam", []), handIn("b", "Sam", ["1"], work))).toHaveLength(2);
  expect(rows(handIn("a", "Sam", [], work), handIn("b", "Sam", ["1"], work))).toHaveLength(1);
  expect(rows(handIn("a", "Sam", ["2"], work), handIn("b", "Sam", ["1"], work))).toHaveLength(2);
});

test("a learner who changes their name keeps their row", () => {
  const before = handIn("a", "Bob", ["1"], { result: { a: tried() } });
  const after = handIn("b", "Robert", ["1"], { result: { a: solved() } });
  expect(rows(before, after)).toEqual([["Robert", "Also exported as Bob"]]);
});

test("two who began from one file and did their own work stay two", () => {
  const start = handIn("start", "", ["1"]);
  const ada = handIn("a", "Ada", ["1"], { result: { a: solved() } });
  const bob = handIn("b", "Bob", ["1"], { result: { b: solved() } });
  expect(rows(start, ada, bob)).toEqual([
    ["Ada", "Began from the same work as Bob"],
    ["Bob", "Began from the same work as Ada"],
  ]);
});

test("a newer file without a name takes the name of an older one", () => {
  expect(rows(handIn("a", "Ada", ["1"]), handIn("b", "", ["1"]))).toEqual([["Ada"]]);
});

test("the nameless go by their files, in the order that people count", () => {
  expect(rows(handIn("9.json", "", ["1"]), handIn("10.json", "", ["2"]))).toEqual([
    ["9.json", "No name given"],
    ["10.json", "No name given"],
  ]);
});

test("results from another course are pointed out", () => {
  const file = handIn("a", "Ada", ["1"], { result: { a: solved(), other: solved() } });
  expect(rows(file)).toEqual([["Ada", "1 result not in this course"]]);
});
