/**
 * Format 1, as records of format 2. The same old record always gives the same new one, so it can
 * be merged in any number of times, and the old records never have to be changed.
 */

import { derivedId } from "./hash";
import { type Code, noRecords, type Records, type Result } from "./records";
import { mergeVersions, only, type Versions } from "./versions";

type Table<T> = Record<string, T & { time: number }>;

export interface OldRecords {
  draft: Table<Code>;
  earlier: Table<{ versions: { code: string; time: number }[] }>;
  answer: Table<{ text: string }>;
  result: Table<{
    passed: boolean;
    attempts: number;
    hints: number;
    sawSolution: boolean;
    answer: string;
  }>;
  quiz: Table<{ option: string; right: boolean | null; shown: boolean; reviewed?: boolean }>;
  note: Table<{ text: string }>;
  week: Table<{ complete: boolean }>;
  place: Table<{ week: number; anchor: string }>;
  profile: Table<{ name: string }>;
}

export const OLD_PREFIX = "slm-course/1/";

/** The standard course's weeks have the ids that format 1 made from their numbers. */
const weekId = (number: number | string) => `week-${number}`;

function draftOf(id: string, old: Partial<OldRecords>): Versions<Code> {
  const history = old.earlier?.[id];
  const blank = { code: "", starter: "", time: history?.time ?? 0 };
  const { code, starter, time } = old.draft?.[id] ?? blank;
  const earlier = (history?.versions ?? []).map((version) => ({
    by: derivedId("earlier", version.code, version.time),
    // Earlier code was dated by when it was replaced, and must not come before its replacement.
    time: Math.min(version.time, time - 1),
    value: { code: version.code, starter: "" },
  }));
  const present = { by: derivedId(code, starter, time), time, value: { code, starter } };
  return [present, ...earlier].map(only).reduce(mergeVersions);
}

function resultOf(old: OldRecords["result"][string]): Result {
  const { passed, attempts, hints, time } = old;
  const answer = { text: old.answer, time };
  return {
    attempts,
    hints,
    solved: passed ? { attempts, hints, time } : null,
    // It was noted only before a pass.
    sawSolution: old.sawSolution ? time - 1 : null,
    passes: passed ? [answer] : [],
    failed: !passed && old.answer ? answer : null,
  };
}

export function fromFormat1(old: Partial<OldRecords>): Records {
  const records = noRecords();
  for (const id of Object.keys({ ...old.draft, ...old.earlier })) {
    records.draft[id] = draftOf(id, old);
  }
  for (const [id, { text, time }] of Object.entries(old.note ?? {})) {
    records.note[id] = only({ by: derivedId(text, time), time, value: text });
  }
  for (const [id, result] of Object.entries(old.result ?? {})) {
    records.result[id] = resultOf(result);
  }
  const rightIn = new Map<string, string[]>();
  for (const [id, answer] of Object.entries(old.quiz ?? {})) {
    const { option, shown, right, reviewed = false, time } = answer;
    records.quiz[id] = { option, shown, time };
    if (right === null) continue;
    records.mark[id] = { right, reviewed, time };
    const [week = "", question = ""] = id.split("/");
    rightIn.set(week, [...(rightIn.get(week) ?? []), ...(right ? [question] : [])]);
  }
  for (const [week, questions] of rightIn) records.score[week] = [questions.sort().join(" ")];
  for (const [number, week] of Object.entries(old.week ?? {})) records.week[weekId(number)] = week;
  if (old.place?.last) {
    records.place.last = { ...old.place.last, week: weekId(old.place.last.week) };
  }
  if (old.profile?.me?.name.trim()) records.profile.me = old.profile.me;
  return { ...records, answer: old.answer ?? {} };
}
