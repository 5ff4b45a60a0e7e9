/**
 * The kinds of record in format 2, and the one way that two records of a kind become one.
 * Merging is commutative, associative and idempotent, so it does not matter how, when or how
 * often a write arrives.
 */

import { compare, mergeVersions, type Versions } from "./versions";

export interface Code {
  code: string;
  /** The starter that the code grew from. */
  starter: string;
}

export interface Answer {
  text: string;
  time: number;
}

export interface Effort {
  attempts: number;
  hints: number;
}

export interface Result extends Effort {
  /** The first pass, and what it took. */
  solved: (Effort & { time: number }) | null;
  /** When the solution was first opened, if that was before any pass known there. */
  sawSolution: number | null;
  /** Every answer that has passed, newest first. */
  passes: Answer[];
  /** The last answer that failed before a pass. */
  failed: Answer | null;
}

/** Choices that are simply made again, so that only the last one matters. */
export interface Settings {
  /** The option, or the order of options, picked in a challenge. */
  answer: { text: string };
  /** A quiz question's picked option, and whether its marking is on the page. */
  quiz: { option: string; shown: boolean };
  /** Its last marking, and whether it has since been answered right on the review page. */
  mark: { right: boolean; reviewed: boolean };
  week: { complete: boolean };
  place: { week: string; anchor: string };
  profile: { name: string };
}

export type Saved = { [K in keyof Settings]: Settings[K] & { time: number } } & {
  draft: Versions<Code>;
  note: Versions<string>;
  result: Result;
  /** For each try at a week's quiz, the questions that were right, as ids joined by spaces. */
  score: string[];
  /** The ids of the learner: one, unless they began in several browsers. */
  learner: string[];
};

export type Kind = keyof Saved;
export type Records = { [K in Kind]: Record<string, Saved[K]> };

/** The course that format 1, which had no course ids, belongs to. */
export const STANDARD_COURSE = "small-language-models";

export const UNTRIED: Result = {
  attempts: 0,
  hints: 0,
  solved: null,
  sawSolution: null,
  passes: [],
  failed: null,
};

/** Ties are settled by content, so that every browser settles them alike. */
function byTime(a: { time: number }, b: { time: number }): number {
  const content = (record: object) => JSON.stringify(record, Object.keys(record).sort());
  return a.time - b.time || compare(content(a), content(b));
}

const later = <T extends { time: number }>(a: T, b: T) => (byTime(a, b) < 0 ? b : a);
const earlier = <T extends { time: number }>(a: T, b: T) => (byTime(a, b) > 0 ? b : a);
const union = (a: string[], b: string[]) => [...new Set([...a, ...b])].sort();
const either = <T>(a: T | null, b: T | null, choose: (a: T, b: T) => T) =>
  a === null || b === null ? (a ?? b) : choose(a, b);

function mergeResults(a: Result, b: Result): Result {
  const oldestFirst = [...a.passes, ...b.passes].sort(byTime);
  const passes = new Map(oldestFirst.map((pass) => [pass.text, pass]));
  return {
    attempts: Math.max(a.attempts, b.attempts),
    hints: Math.max(a.hints, b.hints),
    solved: either(a.solved, b.solved, earlier),
    sawSolution: either(a.sawSolution, b.sawSolution, Math.min),
    passes: [...passes.values()].sort(byTime).reverse(),
    failed: either(a.failed, b.failed, later),
  };
}

const MERGE: { [K in Kind]: (a: Saved[K], b: Saved[K]) => Saved[K] } = {
  draft: mergeVersions,
  note: mergeVersions,
  result: mergeResults,
  score: union,
  learner: union,
  answer: later,
  quiz: later,
  mark: later,
  week: later,
  place: later,
  profile: later,
};

export const KINDS = Object.keys(MERGE) as Kind[];

export function merge<K extends Kind>(
  kind: K,
  stored: Saved[K] | undefined,
  incoming: Saved[K],
): Saved[K] {
  return MERGE[kind](stored ?? incoming, incoming);
}

export function noRecords(): Records {
  return Object.fromEntries(KINDS.map((kind) => [kind, {}])) as Records;
}

export function forEachRecord(
  records: Records,
  visit: <K extends Kind>(kind: K, id: string, record: Saved[K]) => void,
): void {
  for (const kind of KINDS) {
    for (const [id, record] of Object.entries(records[kind])) visit(kind, id, record);
  }
}

export function mergeRecords(...all: Records[]): Records {
  const merged = noRecords();
  for (const records of all) {
    forEachRecord(records, (kind, id, record) => {
      const table = merged[kind] as Record<string, typeof record>;
      table[id] = merge(kind, table[id], record);
    });
  }
  return merged;
}
