/**
 * A value that several tabs and browsers edit. A write names the versions that it replaces, and
 * every other version stays, so no clock decides what is kept. Clocks only decide what comes first.
 */

/** `by` is the page that wrote it. With `time`, which a page never repeats, it names the version. */
export interface Version<T> {
  by: string;
  time: number;
  value: T;
}

export interface Versions<T> {
  /** Each writer's last write that is known here. A known write that is absent was replaced. */
  seen: Record<string, number>;
  /** Newest first. */
  versions: Version<T>[];
}

/** One page, as the author of writes. */
export interface Writer {
  id: string;
  now(): number;
}

export type Named = Pick<Version<unknown>, "by" | "time">;

export const NO_VERSIONS: Versions<never> = { seen: {}, versions: [] };

/** An order of strings that is the same in every locale. */
export const compare = (a: string, b: string) => Number(a > b) - Number(a < b);

export const sameVersion = (a: Named, b: Named) => a.by === b.by && a.time === b.time;

export const hasSeen = ({ seen }: Versions<unknown>, { by, time }: Named) =>
  time <= (seen[by] ?? -Infinity);

/** The time for a write that follows those at `times`, even if this clock is behind. */
export function after(writer: Writer, times: number[]): number {
  return times.reduce((latest, time) => Math.max(latest, time + 1), writer.now());
}

export function only<T>(version: Version<T>): Versions<T> {
  return { seen: { [version.by]: version.time }, versions: [version] };
}

export function mergeVersions<T>(a: Versions<T>, b: Versions<T>): Versions<T> {
  const inB = (version: Named) => b.versions.some((other) => sameVersion(version, other));
  const versions = [
    ...a.versions.filter((version) => !hasSeen(b, version) || inB(version)),
    ...b.versions.filter((version) => !hasSeen(a, version)),
  ];
  const last = (by: string) => Math.max(a.seen[by] ?? -Infinity, b.seen[by] ?? -Infinity);
  const writers = Object.keys({ ...a.seen, ...b.seen }).sort();
  return {
    seen: Object.fromEntries(writers.map((by) => [by, last(by)])),
    versions: versions.sort((x, y) => y.time - x.time || compare(x.by, y.by)),
  };
}

export function without<T>({ seen, versions }: Versions<T>, gone: Named[]): Versions<T> {
  const stays = (version: Named) => !gone.some((other) => sameVersion(version, other));
  return { seen, versions: versions.filter(stays) };
}

/** `record` with `value` as its newest version, in place of those `replaced`. */
export function write<T>(
  record: Versions<T>,
  writer: Writer,
  value: T,
  replaced: Named[],
): Versions<T> {
  const { seen, versions } = without(record, replaced);
  const time = after(writer, Object.values(seen));
  return {
    seen: { ...seen, [writer.id]: time },
    versions: [{ by: writer.id, time, value }, ...versions],
  };
}
