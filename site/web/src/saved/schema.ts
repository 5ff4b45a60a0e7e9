/** What an exported file must look like, in each format. */

import * as v from "valibot";
import type { Content } from "./folder";
import type { OldRecords } from "./format1";
import type { Records } from "./records";
import { hasSeen } from "./versions";

/** The range of a `Date`. */
const time = v.pipe(v.number(), v.minValue(-8.64e15), v.maxValue(8.64e15));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const text = v.string();
const flag = v.boolean();

const table = <T extends v.GenericSchema>(record: T) => v.record(text, record);
const timed = <T extends v.ObjectEntries>(fields: T) => table(v.object({ ...fields, time }));
const versions = <T>(value: v.GenericSchema<T>) =>
  v.pipe(
    v.object({ seen: table(time), versions: v.array(v.object({ by: text, time, value })) }),
    v.check((record) => record.versions.every((version) => hasSeen(record, version))),
  );

const OLD_RECORDS: v.GenericSchema<OldRecords> = v.object({
  draft: timed({ code: text, starter: text }),
  earlier: timed({ versions: v.array(v.object({ code: text, time })) }),
  answer: timed({ text }),
  result: timed({ passed: flag, attempts: count, hints: count, sawSolution: flag, answer: text }),
  quiz: timed({ option: text, right: v.nullable(flag), shown: flag, reviewed: v.optional(flag) }),
  note: timed({ text }),
  week: timed({ complete: flag }),
  place: timed({ week: count, anchor: text }),
  profile: timed({ name: text }),
});

const effort = { attempts: count, hints: count };
const answer = v.object({ text, time });
const RECORDS: v.GenericSchema<Records> = v.object({
  draft: table(versions(v.object({ code: text, starter: text }))),
  note: table(versions(text)),
  result: table(
    v.object({
      ...effort,
      solved: v.nullable(v.object({ ...effort, time })),
      sawSolution: v.nullable(time),
      passes: v.array(answer),
      failed: v.nullable(answer),
    }),
  ),
  score: table(v.array(text)),
  learner: table(v.array(text)),
  answer: timed({ text }),
  quiz: timed({ option: text, shown: flag }),
  mark: timed({ right: flag, reviewed: flag }),
  week: timed({ complete: flag }),
  place: timed({ week: text, anchor: text }),
  profile: timed({ name: text }),
});

/** One step of a path that stays inside the working folder. */
const STEP = String.raw`(?!\.\.?(?:/|$))[^/\0]+`;
const CONTENT: v.GenericSchema<Content> = v.object({
  parts: v.array(
    v.object({ path: v.pipe(text, v.regex(RegExp(`^(/${STEP})*/?$`))), hash: text, size: count }),
  ),
  from: v.picklist(["learner", "code"]),
  state: v.picklist(["current", "earlier", "removed"]),
});

export const EXPORT = v.variant("version", [
  v.object({
    version: v.literal(1),
    time,
    records: OLD_RECORDS,
    files: v.array(v.object({ name: text, text })),
  }),
  v.object({
    version: v.literal(2),
    course: text,
    time,
    records: RECORDS,
    files: v.array(v.tuple([v.pipe(text, v.regex(RegExp(`^${STEP}$`))), versions(CONTENT)])),
    contents: v.array(
      v.union([v.object({ hash: text, text }), v.object({ hash: text, base64: text })]),
    ),
  }),
]);
