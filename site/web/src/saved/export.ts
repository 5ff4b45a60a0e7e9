/** The exported file: writing format 2, and reading it and format 1. */

import * as v from "valibot";
import { type Contents, type Holdings, oldFile } from "./files";
import { mergeFolders, safeName } from "./folder";
import { fromFormat1 } from "./format1";
import { hash } from "./hash";
import { type Records, STANDARD_COURSE } from "./records";
import { EXPORT } from "./schema";

const FORMAT = "slm-course";
const VERSION = 2;
/** Just under the longest string that Chromium can hold. */
const MAX_BYTES = 500e6;
const OTHER_ENCODING =
  "This file was saved again in another encoding. Use the original, or save it as UTF-8.";

export interface Work {
  course: string;
  time: number;
  records: Records;
  /** A function, because the teacher's page has no use for them. It throws if they are damaged. */
  files(): Holdings;
}

function encode(bytes: Uint8Array): { text: string } | { base64: string } {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (!/[^\t\n\r\x20-\uFFFC]/.test(text)) return { text };
  const letters = [];
  for (let at = 0; at < bytes.length; at += 2 ** 14) {
    letters.push(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 2 ** 14)));
  }
  return { base64: btoa(letters.join("")) };
}

function decode(content: ReturnType<typeof encode>): Uint8Array<ArrayBuffer> {
  if ("text" in content) return new TextEncoder().encode(content.text);
  const letters = atob(content.base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** The text of an export, in pieces. It escapes U+FFFD, so a bare one shows that letters were lost. */
export function exportText({ files, ...rest }: Work): string[] {
  const { folder, contents } = files();
  const head = { format: FORMAT, version: VERSION, ...rest, files: [...folder] };
  const items = [...contents].map(
    ([hash, bytes], index) => `${index ? "," : ""}\n${JSON.stringify({ hash, ...encode(bytes) })}`,
  );
  const opening = JSON.stringify(head).slice(0, -1).replaceAll("\uFFFD", "\\ufffd");
  return [opening, ',"contents":[', ...items, "]}\n"];
}

export function writeExport(work: Work): Blob {
  const file = new Blob(exportText(work), { type: "application/json" });
  if (file.size <= MAX_BYTES) return file;
  throw new Error(
    `It would be over the limit of ${MAX_BYTES / 1e6} MB, and could not be imported. Download your largest files in the playground, remove them, and export again.`,
  );
}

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

function toWork(data: v.InferOutput<typeof EXPORT>): Work {
  const { time } = data;
  if (data.version === 1) {
    const files = () => {
      const all = data.files.map(({ name, text }) => oldFile(safeName(name), text, time));
      return {
        folder: all.map(({ folder }) => folder).reduce(mergeFolders, new Map()),
        contents: new Map(all.flatMap(({ contents }) => [...contents])),
      };
    };
    return { course: STANDARD_COURSE, time, records: fromFormat1(data.records), files };
  }
  const files = () => {
    const contents: Contents = new Map(data.contents.map((each) => [each.hash, decode(each)]));
    if ([...contents].some(([name, bytes]) => name !== hash(bytes))) {
      throw new Error("This file is damaged: one of the files inside it has been changed.");
    }
    return { folder: new Map(data.files), contents };
  };
  return { course: data.course, time, records: data.records, files };
}

/** Read an export of `course` whole, or throw an error that tells its owner what is wrong. */
export function parseExport(text: string, course: string): Work {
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
  const work = toWork(parsed.output);
  if (work.course === course) return work;
  throw new Error(
    `This file is from another course, “${work.course.slice(0, 100)}”. Open it there.`,
  );
}

export async function readExport(file: Blob, course: string): Promise<Work> {
  if (file.size > MAX_BYTES)
    throw new Error(`This file is over the limit of ${MAX_BYTES / 1e6} MB.`);
  return parseExport(await readText(file), course);
}
