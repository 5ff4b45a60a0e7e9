/** Who is in the class: one learner for all the exported files that are shown to be theirs. */

import { type Standing, standing, type Week } from "../../course";
import type { Work } from "../../saved/export";
import { mergeRecords, type Records } from "../../saved/records";
import { plural } from "../../wording";

const MAX_NAME_LENGTH = 100;

export interface HandIn {
  file: string;
  time: number;
  records: Records;
  /** Empty if the learner gave none. */
  name: string;
  /** The name without differences of case, for comparing. */
  key: string;
  /** The learner's ids. Format 1 has none. */
  ids: string[];
  /** Each piece of work with the millisecond at which it was saved. */
  stamps: Set<string>;
}

export interface Learner extends Pick<HandIn, "file" | "time" | "records" | "name"> {
  /** Newest first. */
  handIns: HandIn[];
  standings: Standing[];
  /** Whatever the teacher should know about the row. */
  remarks: string[];
  namesake: boolean;
}

const stamped = (id: string, writes: ({ time: number } | null)[]) =>
  writes.flatMap((write) => (write ? `${id} ${write.time}` : []));

/** The learner's own files are left behind: they can be a thousand times the size of the rest. */
export function toHandIn(file: string, { time, records }: Work): HandIn {
  const tidy = (records.profile.me?.name ?? "").normalize().replace(/[\s\p{Cc}]+/gu, " ");
  const name = tidy.trim().slice(0, MAX_NAME_LENGTH);
  const { draft, result, mark, week, profile } = records;
  const times = [
    ...Object.entries(draft).flatMap(([id, { versions }]) => stamped(id, versions)),
    ...Object.entries(result).flatMap(([id, { solved, failed }]) => stamped(id, [solved, failed])),
    ...Object.entries({ ...mark, ...week, ...profile }).flatMap(([id, one]) => stamped(id, [one])),
  ];
  const stamps = new Set([String(time), ...times]);
  const ids = records.learner.me ?? [];
  return { file, time, records, name, key: name.toLowerCase(), ids, stamps };
}

const shareAnId = (a: HandIn, b: HandIn) => a.ids.some((id) => b.ids.includes(id));

/** Whether `a` holds all the results of `b`, as a later export from the same browser does. */
function holds(a: HandIn, b: HandIn): boolean {
  const results = (...all: Records[]) => JSON.stringify(mergeRecords(...all).result);
  return results(a.records, b.records) === results(a.records);
}

/** A name cannot show this. An id can, and so can work saved in the very same millisecond. */
function haveOneOrigin(a: HandIn, b: HandIn): boolean {
  if (a.ids.length && b.ids.length) return shareAnId(a, b);
  return [...a.stamps].some((stamp) => b.stamps.has(stamp));
}

/** Two who began from one imported file share an id, but have their own names and results. */
function mayBeOne(a: HandIn, b: HandIn): boolean {
  if (!a.key || !b.key || a.key === b.key) return true;
  return shareAnId(a, b) && (holds(a, b) || holds(b, a));
}

export function label({ name, file }: Pick<Learner, "name" | "file">): string {
  return name || file;
}

/** In order of name. */
export function roster(handIns: HandIn[], weeks: Week[]): Learner[] {
  const groups: [HandIn, ...HandIn[]][] = [];
  for (const handIn of [...handIns].sort((a, b) => b.time - a.time)) {
    const group = groups.find(
      (each) =>
        each.every((other) => mayBeOne(handIn, other)) &&
        each.some((other) => haveOneOrigin(handIn, other)),
    );
    if (group) group.push(handIn);
    else groups.push([handIn]);
  }
  const known = new Set(weeks.flatMap(({ challenges }) => challenges.map(({ id }) => id)));
  const named = groups.map((group) => group.find(({ key }) => key) ?? group[0]);
  const learners = groups.map((group, index) => {
    const [{ file, time }] = group;
    const own = named[index] as HandIn;
    const others = named.filter((other) => other !== own);
    const records = group.length > 1 ? mergeRecords(...group.map((h) => h.records)) : own.records;
    const unknown = Object.keys(records.result).filter((id) => !known.has(id)).length;
    const namesake = Boolean(own.key) && others.some(({ key }) => key === own.key);
    const aliases = group.filter(({ key }) => key && key !== own.key).map(({ name }) => name);
    const twin = others.find((other) => shareAnId(own, other));
    const remarks = [
      !own.key && "No name given",
      namesake && "Same name as another",
      aliases.length > 0 && `Also exported as ${[...new Set(aliases)].join(", ")}`,
      twin && `Began from the same work as ${label(twin)}`,
      unknown > 0 && `${plural(unknown, "result")} not in this course`,
    ].filter((remark) => typeof remark === "string");
    const standings = weeks.map((week) => standing(week, records));
    return { name: own.name, file, time, records, handIns: group, standings, remarks, namesake };
  });
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return learners.sort((a, b) => compare(label(a), label(b)));
}
