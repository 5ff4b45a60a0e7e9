/** Who is in the class: one learner for each exported file that no later file replaces. */

import { type Standing, standing, type Week } from "../course";
import type { Export, Records } from "../saved/format";
import { plural } from "../wording";

const MAX_NAME_LENGTH = 100;

export interface Learner {
  /** Empty if the learner gave none. */
  name: string;
  /** The name without differences of case, for comparing. */
  key: string;
  file: string;
  time: number;
  records: Pick<Records, "result" | "draft">;
  standings: Standing[];
  /** When each piece of work was last saved. */
  times: Map<string, number>;
  /** How many results are for challenges that this copy of the course does not have. */
  unknown: number;
}

/** Keep only what the page shows: a learner's own texts can be a thousand times the size. */
export function toLearner(file: string, { time, records }: Export, weeks: Week[]): Learner {
  const { result, draft, quiz, week, profile } = records;
  const tidy = (profile.me?.name ?? "").normalize().replace(/[\s\p{Cc}]+/gu, " ");
  const name = tidy.trim().slice(0, MAX_NAME_LENGTH);
  const times = Object.entries({ result, draft, quiz, week, profile }).flatMap(([kind, table]) =>
    Object.entries(table).map(([id, record]) => [`${kind}/${id}`, record.time] as const),
  );
  const known = new Set(weeks.flatMap(({ challenges }) => challenges.map(({ id }) => id)));
  return {
    name,
    key: name.toLowerCase(),
    file,
    time,
    records: { result, draft },
    standings: weeks.map((each) => standing(each, records)),
    times: new Map(times),
    unknown: Object.keys(result).filter((id) => !known.has(id)).length,
  };
}

/**
 * A name cannot tell two learners apart, but their histories can: a later export of the same work
 * has all that the earlier had, and some of it saved in the very same millisecond.
 */
function replaces(later: Learner, earlier: Learner): boolean {
  if (earlier.key && earlier.key !== later.key) return false;
  let shared = later.time === earlier.time;
  for (const [id, time] of earlier.times) {
    const laterTime = later.times.get(id) ?? -1;
    if (laterTime < time) return false;
    shared ||= laterTime === time;
  }
  return shared;
}

export function label({ name, file }: Learner): string {
  return name || file;
}

export interface Roster {
  /** In order of name, each with whatever the teacher should know about the row. */
  learners: (Learner & { remarks: string[]; namesake: boolean })[];
  replaced: { earlier: Learner; later: Learner }[];
}

export function roster(files: Learner[]): Roster {
  const kept: Learner[] = [];
  const replaced: Roster["replaced"] = [];
  for (const earlier of [...files].sort((a, b) => b.time - a.time)) {
    const later = kept.find((other) => replaces(other, earlier));
    if (later) replaced.push({ earlier, later });
    else kept.push(earlier);
  }
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const learners = kept
    .sort((a, b) => compare(label(a), label(b)))
    .map((learner) => {
      const { key, unknown } = learner;
      const namesake = Boolean(key) && kept.some((other) => other !== learner && other.key === key);
      const remarks = [
        !key && "No name given",
        namesake && "Same name as another",
        unknown > 0 && `${plural(unknown, "result")} not in this course`,
      ].filter((remark) => remark !== false);
      return { ...learner, remarks, namesake };
    });
  return { learners, replaced };
}
