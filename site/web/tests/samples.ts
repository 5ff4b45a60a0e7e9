/** A small course, and records of work in it. */

import { expect } from "vitest";
import type { Week } from "../src/course";
import { toHandIn } from "../src/pages/teacher/roster";
import { noRecords, type Records, type Result, UNTRIED } from "../src/saved/records";

export const WEEK: Week = {
  id: "counting",
  number: 3,
  title: "Counting",
  challenges: ["a", "b", "c"].map((id) => ({ id, title: id, kind: "code" })),
  questions: ["p", "q"],
};

export const records = (some: Partial<Records> = {}): Records => ({ ...noRecords(), ...some });

export const tried = (some: Partial<Result> = {}): Result => ({
  ...UNTRIED,
  attempts: 1,
  failed: { text: "wrong", time: 10 },
  ...some,
});

export const solved = (some: Partial<Result> = {}): Result =>
  tried({
    attempts: 2,
    solved: { attempts: 2, hints: 0, time: 20 },
    passes: [{ text: "right", time: 20 }],
    ...some,
  });

let clock = 1_800_000_000_000;

/** A file that was exported, and whose name was typed, later than all those before it. */
export function handIn(file: string, name: string, ids: string[], some: Partial<Records> = {}) {
  const time = ++clock;
  const all = records({ profile: { me: { name, time } }, learner: { me: ids }, ...some });
  return toHandIn(file, { course: "", time, records: all, files: () => expect.unreachable() });
}
