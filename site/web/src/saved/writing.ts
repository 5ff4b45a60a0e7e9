/** Code and notes as an editor holds them. Each knows which versions it is showing. */

import type { Code, Saved } from "./records";
import type { Store } from "./store";
import { NO_VERSIONS, type Version, without, write } from "./versions";

export interface EarlierCode {
  code: string;
  time: number;
  passed: boolean;
}

/** A version's code, unless that is only a starter. */
export const ownCode = ({ code, starter }: Code) => (code === starter ? "" : code);

export class SavedCode {
  code: string;
  /** The starter that the code grew from. */
  basedOn: string;
  #shown: Version<Code>[] = [];

  constructor(
    private readonly store: Store,
    readonly id: string,
    readonly starter: string,
  ) {
    this.code = this.basedOn = starter;
    this.adopt();
  }

  /** Turn to the newest version. If that is only a starter, today's starter serves. */
  adopt(): void {
    this.#shown = this.#record().versions.slice(0, 1);
    const newest = this.#shown[0]?.value;
    const own = newest?.code === newest?.starter ? undefined : newest;
    this.code = own?.code ?? this.starter;
    this.basedOn = own?.starter ?? this.starter;
  }

  /** Save code that was typed over what is shown. */
  edit(code: string, starter = this.basedOn): void {
    this.#write({ code, starter }, this.#shown);
  }

  /** Save other code, and keep what is shown as earlier code. */
  replace(code: string, starter = this.basedOn): void {
    const worthKeeping = this.code.trim() && ![code, this.starter].includes(this.code);
    this.#write({ code, starter }, worthKeeping ? [] : this.#shown);
  }

  /** Code that was set aside or written elsewhere, and `passes`; newest first, each once. */
  earlier(passes: Saved["result"]["passes"] = []): EarlierCode[] {
    const all = [
      ...this.#record().versions.map(({ value, time }) => [ownCode(value), { time }] as const),
      ...passes.map(({ text, time }) => [text, { time, passed: true }] as const),
    ];
    return [...new Map(all)]
      .filter(([code]) => code.trim() && code !== this.code)
      .map(([code, about]) => ({ code, passed: false, ...about }))
      .sort((a, b) => b.time - a.time);
  }

  /** Delete earlier code for good. */
  forget(code: string): void {
    const record = this.#record();
    const gone = record.versions.slice(1).filter(({ value }) => value.code === code);
    this.store.save("draft", this.id, without(record, gone));
  }

  #record(): Saved["draft"] {
    return this.store.load("draft", this.id) ?? NO_VERSIONS;
  }

  #write(value: Code, replaced: Version<Code>[]): void {
    const record = write(this.#record(), this.store.writer, value, replaced);
    this.#shown = record.versions.slice(0, 1);
    this.code = value.code;
    this.basedOn = value.starter;
    this.store.save("draft", this.id, record);
  }
}

/** The newest text of a note, then any paragraphs that were written elsewhere meanwhile. */
export function noteText({ versions }: Saved["note"]): string {
  const [newest = "", ...others] = versions.map(({ value }) => value);
  const paragraphs = newest ? newest.split("\n\n") : [];
  for (const paragraph of others.flatMap((text) => text.split("\n\n"))) {
    const isNew = paragraph && !paragraphs.some((kept) => kept.startsWith(paragraph));
    if (isNew) paragraphs.push(paragraph);
  }
  return paragraphs.join("\n\n");
}

export class SavedNote {
  #shown: Saved["note"] = NO_VERSIONS;

  constructor(
    private readonly store: Store,
    readonly id: string,
  ) {
    this.adopt();
  }

  get text(): string {
    return noteText(this.#shown);
  }

  adopt(): void {
    this.#shown = this.store.load("note", this.id) ?? NO_VERSIONS;
  }

  /** Save text that was typed over what is shown. */
  edit(text: string): void {
    this.add(text, this.#shown.versions);
  }

  add(text: string, replaced: Version<string>[] = []): void {
    const known = this.store.load("note", this.id) ?? NO_VERSIONS;
    const record = write(known, this.store.writer, text, replaced);
    this.#shown = { ...record, versions: record.versions.slice(0, 1) };
    this.store.save("note", this.id, record);
  }
}
