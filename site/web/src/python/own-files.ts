/** The learner's current files, as the page lists them and as Python gets them. */

import { texts } from "../release";
import { files, readFiles } from "../saved/browser";
import { type Entry, type Folder, isFolder, sizeOf } from "../saved/folder";
import type { OwnPart } from "./protocol";

export interface Listed {
  name: string;
  size: number;
  own: boolean;
}

let blobs = new Map<string, Blob>();

const current = (entries: Entry[]) =>
  entries
    .filter(({ value }) => value.state === "current")
    .sort((a, b) => a.name.localeCompare(b.name));

export async function ownFiles(): Promise<Entry[]> {
  return current((await readFiles()).entries);
}

/** The course's texts, then the learner's files apart from folders. */
export async function listFiles(): Promise<Listed[]> {
  const own = await ownFiles();
  return [
    ...texts.map(({ path, size }) => ({ name: path, size, own: false })),
    ...own
      .filter(({ value }) => !isFolder(value))
      .map(({ name, value }) => ({ name, size: sizeOf(value), own: true })),
  ];
}

/** What Python's working folder is to hold, and the versions that this is made of. */
export async function workingFolder(): Promise<{ folder: Folder; parts: OwnPart[] }> {
  const { folder, entries } = await readFiles();
  const parts: OwnPart[] = [];
  for (const { name, value } of current(entries)) {
    for (const { path, hash } of value.parts) {
      // The bytes are gone only if another tab has replaced the file this very moment.
      const blob = blobs.get(hash) ?? (await files.bytes(hash).then((b) => b && new Blob([b])));
      if (blob) parts.push({ path: name + path, hash, blob });
    }
  }
  blobs = new Map(parts.map(({ hash, blob }) => [hash, blob]));
  return { folder, parts };
}
