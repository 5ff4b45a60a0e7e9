/**
 * Saved work. Every record has a key of its own in `localStorage` and is written at once, so
 * tabs do not overwrite each other, leaving needs no warning, and Python's worker cannot reach it.
 */

import { button, notify } from "../dom";
import type { Kind, Saved } from "./format";

const PREFIX = "slm-course/1/";
const KEPT_VERSIONS = 30;

/** What the browser refused to store. It lasts for this page, and goes into an export. */
const unsaved = new Map<string, string>();
const listeners: ((kind: Kind, id: string) => void)[] = [];

function stored<T>(read: (storage: Storage) => T): T | undefined {
  try {
    return read(localStorage);
  } catch {
    return undefined;
  }
}

export function load<K extends Kind>(kind: K, id: string): Saved[K] | undefined {
  const key = `${PREFIX}${kind}/${id}`;
  const text = unsaved.get(key);
  if (text) return JSON.parse(text);
  return stored((storage) => JSON.parse(storage.getItem(key) ?? "null")) ?? undefined;
}

export function loadAll<K extends Kind>(kind: K): Record<string, Saved[K]> {
  const prefix = `${PREFIX}${kind}/`;
  const ids = [...(stored(Object.keys) ?? []), ...unsaved.keys()]
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
  const entries = ids.sort().map((id) => [id, load(kind, id)]);
  return Object.fromEntries(entries.filter(([, record]) => record));
}

/** Save a record, as of now unless it brings its own time. */
export function save<K extends Kind>(
  kind: K,
  id: string,
  record: Saved[K] | Omit<Saved[K], "time">,
): void {
  const key = `${PREFIX}${kind}/${id}`;
  const text = JSON.stringify({ time: Date.now(), ...record });
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
    reportUnsaved();
  }
  for (const listener of listeners) listener(kind, id);
}

/** Keep code that is about to be replaced, so that it can be had back. */
export function keepEarlier(id: string, ...more: Saved["earlier"]["versions"]): void {
  const all = [...more, ...(load("earlier", id)?.versions ?? [])].sort((a, b) => b.time - a.time);
  const versions = all.filter(({ code }, index) => index === all.findIndex((o) => o.code === code));
  const time = versions[0]?.time ?? 0;
  save("earlier", id, { versions: versions.slice(0, KEPT_VERSIONS), time });
}

/** Hear of every change, whether made on this page or in another tab. */
export function onChange(listener: (kind: Kind, id: string) => void): void {
  listeners.push(listener);
}

/** Call `show` now, and again whenever a record of one of these kinds changes. */
export function watch(kinds: Kind[], show: () => void): void {
  onChange((kind) => kinds.includes(kind) && show());
  show();
}

export function reportUnsaved(): void {
  notify(
    "storage",
    "This browser's storage is full or switched off, so your work is not being saved. Everything else still works. Download your work before you leave this page.",
    button("Download my work", async () => (await import("./transfer")).downloadWork()),
  );
}

function changedElsewhere(key: string | null): void {
  if (!key?.startsWith(PREFIX)) return;
  const [kind, ...id] = key.slice(PREFIX.length).split("/");
  for (const listener of listeners) listener(kind as Kind, id.join("/"));
}

addEventListener("storage", ({ key }) => changedElsewhere(key));
// A page that Back restores from memory heard nothing while it was away.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const key of stored(Object.keys) ?? []) changedElsewhere(key);
});
