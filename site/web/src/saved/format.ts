/** Version 1 of what a learner's browser keeps, and of the file that it exports. */

import * as v from "valibot";

const time = v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

export const RECORDS = {
  /** An editor's code, and the starter that it grew from. */
  draft: v.object({ code: v.string(), starter: v.string(), time }),
  /** Code that a draft held before it was replaced, newest first. */
  earlier: v.object({ versions: v.array(v.object({ code: v.string(), time })), time }),
  /** The option, or the order of options, picked in a challenge. */
  answer: v.object({ text: v.string(), time }),
  /** `answer` is the last one that passed or, until one has, the last one checked. */
  result: v.object({
    passed: v.boolean(),
    attempts: count,
    hints: count,
    sawSolution: v.boolean(),
    answer: v.string(),
    time,
  }),
  /**
   * `right` is the last marking, kept through a retry; `shown` says that it is on the page, and
   * `reviewed` that the question has since been answered right on the review page.
   */
  quiz: v.object({
    option: v.string(),
    right: v.nullable(v.boolean()),
    shown: v.boolean(),
    reviewed: v.optional(v.boolean()),
    time,
  }),
  note: v.object({ text: v.string(), time }),
  week: v.object({ complete: v.boolean(), time }),
  /** `place/last` is where the learner was. `profile/me` is the name on their report. */
  place: v.object({ week: count, anchor: v.string(), time }),
  profile: v.object({ name: v.string(), time }),
};

export type Kind = keyof typeof RECORDS;
export type Saved = { [K in Kind]: v.InferOutput<(typeof RECORDS)[K]> };
export type Records = { [K in Kind]: Record<string, Saved[K]> };

export const FORMAT = "slm-course";
export const VERSION = 1;

export interface Export {
  format: typeof FORMAT;
  version: typeof VERSION;
  time: number;
  records: Records;
  files: { name: string; text: string }[];
}

const tables = Object.entries(RECORDS).map(([kind, record]) => [
  kind,
  v.record(v.string(), record),
]);
const EXPORT = v.object({
  format: v.literal(FORMAT),
  version: v.literal(VERSION),
  time,
  records: v.object(Object.fromEntries(tables)),
  files: v.array(v.object({ name: v.string(), text: v.string() })),
});

const MAX_EXPORT_BYTES = 200e6;
const OTHER_ENCODING =
  "This file was saved again in another encoding. Use the original, or save it as UTF-8.";

/** Unlike `Blob.text`, a `FileReader` obeys the byte-order mark of a file saved again as UTF-16. */
function readText(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("This is a folder, or a file that cannot be read."));
    reader.readAsText(file);
  });
}

function whyNotJson(text: string): string {
  if (!text.trim()) return "This file is empty.";
  if (text.startsWith("PK")) return "This is a zip file or an Office document. Unzip a zip first.";
  if (text.startsWith("%PDF")) return "This is a PDF. Use the .json file that Export saves.";
  if (text.startsWith("{\0")) return OTHER_ENCODING;
  return "This file is damaged or cut short, or it is not a course export.";
}

/** The text of an export. It escapes U+FFFD, so a bare one shows that letters were lost. */
export function writeExport(work: Export): string {
  return JSON.stringify(work, null, 1).replaceAll("\uFFFD", "\\ufffd");
}

/** Read an exported file whole, or throw an error that tells its owner what is wrong. */
export async function readExport(file: Blob): Promise<Export> {
  if (file.size > MAX_EXPORT_BYTES) {
    throw new Error(`This file is over the limit of ${MAX_EXPORT_BYTES / 1e6} MB.`);
  }
  const text = await readText(file);
  let data: { format?: unknown; version?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch {
    throw new Error(whyNotJson(text));
  }
  if (data?.format !== FORMAT) throw new Error("This file is not an export from this course.");
  if (typeof data.version === "number" && data.version > VERSION) {
    throw new Error("This file comes from a newer version of the course. Open it there.");
  }
  if (text.includes("\uFFFD")) throw new Error(OTHER_ENCODING);
  const parsed = v.safeParse(EXPORT, data, { abortEarly: true });
  if (!parsed.success) {
    throw new Error(`This file is damaged at ${v.getDotPath(parsed.issues[0])?.slice(0, 100)}.`);
  }
  return parsed.output as Export;
}
