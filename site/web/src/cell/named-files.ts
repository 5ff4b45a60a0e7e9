/** The learner's files that a cell's code names, as inputs of that cell. */

import { ownFiles } from "../python/own-files";
import { onFilesChange } from "../saved/browser";

type Times = Record<string, number>;

let times = new Map<string, number>();

async function refresh(): Promise<void> {
  times = new Map((await ownFiles()).map(({ name, time }) => [name, time]));
}

/** Call `changed` once the files are known, and whenever they change. */
export function watchFiles(changed: () => void): void {
  const update = () => refresh().then(changed);
  onFilesChange(update);
  update();
}

/** The time of every file, for `NamedFiles.discount`. */
export function fileTimes(): ReadonlyMap<string, number> {
  return times;
}

export async function latestFileTimes(): Promise<ReadonlyMap<string, number>> {
  await refresh();
  return times;
}

function isNamed(file: string, code: string): boolean {
  const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const module = file.endsWith(".py") ? `|\\b(import|from) +${literal(file.slice(0, -3))}\\b` : "";
  return new RegExp(`["'/]${literal(file)}["'/]${module}`).test(code);
}

export class NamedFiles {
  /** For each file that this cell wrote: the time that it left, and the one that it found. */
  #written = new Map<string, { left: number | undefined; found: number | undefined }>();

  in(code: string): Times {
    const names = [...new Set([...times.keys(), ...this.#written.keys()])];
    const named = names.filter((name) => isNamed(name, code));
    const entries = named.map((name) => [name, this.#seen(name, times.get(name))]);
    return Object.fromEntries(entries.filter(([, time]) => time !== undefined));
  }

  /** What changed between these two moments was this cell's own doing, and is no input to it. */
  discount(before: ReadonlyMap<string, number>, after: ReadonlyMap<string, number>): void {
    for (const name of new Set([...before.keys(), ...after.keys()])) {
      const [found, left] = [before.get(name), after.get(name)];
      if (found !== left) this.#written.set(name, { left, found: this.#seen(name, found) });
    }
  }

  #seen(name: string, time: number | undefined): number | undefined {
    const written = this.#written.get(name);
    return written && written.left === time ? written.found : time;
  }
}
