/** The learner's own texts, kept as UTF-8 in IndexedDB. */

import { createStore, del, set, values } from "idb-keyval";
import { fetchManifest } from "../python/download";
import type { OwnFile } from "../python/protocol";
import { reportUnsaved } from "./store";

/** Text and not a Blob, which WebKit's private windows refuse to store. */
interface StoredFile {
  name: string;
  time: number;
  text: string;
}

const database = createStore("slm-course", "files-1");
const otherTabs = new BroadcastChannel("slm-course-files");
const listeners: (() => void)[] = [];
/** Files that the browser refused to store. They last for this page. */
const unsaved = new Map<string, StoredFile>();
let cached: Promise<OwnFile[]> | undefined;

async function readFiles(): Promise<OwnFile[]> {
  let stored: StoredFile[] = [];
  try {
    stored = await values<StoredFile>(database);
  } catch {
    // Where storage is switched off, nothing was stored.
  }
  const files = [...stored.filter(({ name }) => !unsaved.has(name)), ...unsaved.values()];
  return files
    .map(({ name, time, text }) => ({ name, time, blob: new Blob([text]) }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

export function ownFiles(): Promise<OwnFile[]> {
  cached ??= readFiles();
  return cached;
}

/** The course's texts, then the learner's. */
export async function listFiles(): Promise<{ name: string; size: number; own: boolean }[]> {
  const [{ texts }, own] = await Promise.all([fetchManifest(), ownFiles()]);
  return [
    ...texts.map(({ name, size }) => ({ name, size, own: false })),
    ...own.map(({ name, blob }) => ({ name, size: blob.size, own: true })),
  ];
}

export function onFilesChange(listener: () => void): void {
  listeners.push(listener);
}

function changed(): void {
  cached = undefined;
  for (const listener of listeners) listener();
}
otherTabs.onmessage = changed;

/** A name that is one plain file, is safe inside Python's quotes, and cannot be imported. */
export function safeName(name: string): string {
  const plain = name
    .normalize()
    .replace(/[/\\"'\p{C}]/gu, "-")
    .replace(/^[.\s]+/, "");
  const short = [...plain.trim()].slice(-80).join("") || "my-text";
  return /\.(txt|csv|tsv|md)$/i.test(short) ? short : `${short}.txt`;
}

/** `name`, or the first of `name-2`, `name-3`... that is not taken. */
export function freeName(name: string, taken: string[]): string {
  let free = name;
  for (let n = 2; taken.includes(free); n++) free = name.replace(/(?=\.[^.]+$)/, `-${n}`);
  return free;
}

export async function saveFile(name: string, text: string): Promise<void> {
  const file = { name, time: Date.now(), text };
  try {
    await set(name, file, database);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, file);
    reportUnsaved();
  }
  otherTabs.postMessage(null);
  changed();
}

export async function removeFile(name: string): Promise<void> {
  if (!unsaved.delete(name)) await del(name, database);
  otherTabs.postMessage(null);
  changed();
}
