/**
 * One page's view of the saved records. Each has a key of its own in `localStorage` and is written
 * at once, so leaving needs no warning, and Python's worker cannot reach it. A record holds its own
 * history, so a write that storage refuses leaves the last one whole.
 */

import { fromFormat1, OLD_PREFIX } from "./format1";
import {
  forEachRecord,
  KINDS,
  type Kind,
  merge,
  noRecords,
  type Records,
  type Saved,
  type Settings,
  STANDARD_COURSE,
} from "./records";
import { after, type Writer } from "./versions";

/** `localStorage`. Where that is switched off it reads as empty, and `set` throws. */
export interface Shelf {
  keys(): string[];
  get(key: string): string | null;
  set(key: string, text: string): void;
}

/** Format 1 is copied only if that leaves most of the browser's 5 million characters free. */
const MOST_COPIED = 1e6;

type Listener = (kind: Kind, id: string) => void;

function parse(text: string | null) {
  try {
    return JSON.parse(text ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export class Store {
  /** Called after each write, with whether storage took it. */
  onWrite: (kind: Kind, stored: boolean) => void = () => {};
  #prefix: string;
  /** What this page wrote. Storage may have refused it, or another tab written over it. */
  #written = new Map<string, unknown>();
  #refused = new Set<string>();
  #old?: Records;
  #listeners: Listener[] = [];

  constructor(
    readonly course: string,
    readonly writer: Writer,
    private readonly shelf: Shelf,
  ) {
    this.#prefix = `slm-course/2/${course}/`;
  }

  load<K extends Kind>(kind: K, id: string): Saved[K] | undefined {
    const key = this.#key(kind, id);
    const copies = [parse(this.shelf.get(key)), this.#written.get(key), this.#format1()[kind][id]];
    return copies.reduce((all, copy) => (copy ? merge(kind, all, copy) : all), undefined);
  }

  loadAll<K extends Kind>(kind: K): Record<string, Saved[K]> {
    const prefix = this.#key(kind, "");
    const keys = [...this.shelf.keys(), ...this.#written.keys()];
    const ids = keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    const all = new Set([...ids, ...Object.keys(this.#format1()[kind])].sort());
    const entries = [...all].map((id) => [id, this.load(kind, id)]);
    return Object.fromEntries(entries.filter(([, record]) => record));
  }

  records(): Records {
    return Object.fromEntries(KINDS.map((kind) => [kind, this.loadAll(kind)])) as Records;
  }

  /** The only way that a record is written, whether it comes from typing or from a file. */
  save<K extends Kind>(kind: K, id: string, incoming: Saved[K]): void {
    const stored = this.#put(kind, id, incoming);
    if (stored) for (const key of [...this.#refused]) this.#mend(key);
    this.onWrite(kind, stored);
    this.#tell(kind, id);
  }

  /** Make a choice that follows the last one known. */
  set<K extends keyof Settings>(kind: K, id: string, choice: Settings[K]): void {
    const time = after(this.writer, [this.load(kind, id)?.time ?? 0]);
    this.save(kind, id, { ...choice, time } as Saved[K]);
  }

  /** Hear of every change, whether made on this page or in another tab. */
  onChange(listener: Listener): void {
    this.#listeners.push(listener);
  }

  /** Call `show` now, and again whenever a record of one of these kinds changes. */
  watch(kinds: Kind[], show: () => void): void {
    this.onChange((kind) => kinds.includes(kind) && show());
    show();
  }

  /** Take note that another tab has written `key`. */
  heard(key: string): void {
    if (key.startsWith(OLD_PREFIX)) {
      const before = this.#format1();
      this.#old = undefined;
      forEachRecord(this.#format1(), (kind, id, record) => {
        if (JSON.stringify(record) !== JSON.stringify(before[kind][id])) this.#tell(kind, id);
      });
    } else if (key.startsWith(this.#prefix) && KINDS.includes(this.#name(key)[0])) {
      // Storage has no transactions: two tabs may have merged into the same old record at once.
      this.#mend(key);
      this.#tell(...this.#name(key));
    }
  }

  /** Take note of everything, as a page must that has been away and heard nothing. */
  catchUp(): void {
    for (const key of [OLD_PREFIX, ...this.shelf.keys().filter((k) => !k.startsWith(OLD_PREFIX))]) {
      this.heard(key);
    }
  }

  /**
   * Keep format 1's work from being written over by an old tab. It is merged into every read, so
   * it is whole even if this copy is refused or cut off.
   */
  copyFormat1(): void {
    const old = this.#format1();
    if (JSON.stringify(old).length > MOST_COPIED) return;
    forEachRecord(old, (kind, id, record) => this.#put(kind, id, record));
  }

  #put<K extends Kind>(kind: K, id: string, incoming: Saved[K]): boolean {
    const key = this.#key(kind, id);
    const record = merge(kind, this.load(kind, id), incoming);
    const text = JSON.stringify(record);
    this.#written.set(key, record);
    try {
      if (this.shelf.get(key) !== text) this.shelf.set(key, text);
      this.#refused.delete(key);
    } catch {
      this.#refused.add(key);
    }
    return !this.#refused.has(key);
  }

  #mend(key: string): void {
    const ours = this.#written.get(key) as Saved[Kind] | undefined;
    if (ours) this.#put(...this.#name(key), ours);
  }

  #tell(kind: Kind, id: string): void {
    for (const listener of this.#listeners) listener(kind, id);
  }

  #key(kind: Kind, id: string): string {
    return `${this.#prefix}${kind}/${id}`;
  }

  #name(key: string, prefix = this.#prefix): [Kind, string] {
    const [kind, ...id] = key.slice(prefix.length).split("/");
    return [kind as Kind, id.join("/")];
  }

  #format1(): Records {
    if (this.#old) return this.#old;
    const tables: Record<string, Record<string, unknown>> = {};
    for (const key of this.shelf.keys().filter((each) => each.startsWith(OLD_PREFIX))) {
      const [kind, id] = this.#name(key, OLD_PREFIX);
      const record = parse(this.shelf.get(key));
      if (record) tables[kind] = Object.assign(tables[kind] ?? {}, { [id]: record });
    }
    this.#old = this.course === STANDARD_COURSE ? fromFormat1(tables) : noRecords();
    return this.#old;
  }
}
