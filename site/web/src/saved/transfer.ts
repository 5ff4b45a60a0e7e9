/** Gather all of a learner's work, and merge such work in. Neither runs any code. */

import type { Work } from "./export";
import type { Files, Move } from "./files";
import { contentKey, type Entry, entriesOf } from "./folder";
import { randomId } from "./hash";
import { forEachRecord, KINDS, type Kind } from "./records";
import type { Store } from "./store";

export async function gatherWork(store: Store, files: Files): Promise<Work> {
  const holdings = await files.holdings();
  if (!store.load("learner", "me")) store.save("learner", "me", [randomId(12)]);
  const { course, writer } = store;
  return { course, time: writer.now(), records: store.records(), files: () => holdings };
}

/** What an import changed. */
export interface Merged {
  records: Record<Kind, string[]>;
  /** Drafts whose earlier code has grown. */
  earlier: string[];
  /** The names of files that are new or different. */
  files: string[];
  removed: string[];
  moved: Move[];
}

const current = (entries: Entry[]) =>
  new Map(
    entries
      .filter(({ value }) => value.state === "current")
      .map(({ name, value }) => [name, contentKey(value)]),
  );

/** Merge work that `readExport` has accepted. Nothing that either side left standing is lost. */
export async function importWork(store: Store, files: Files, work: Work): Promise<Merged> {
  const holdings = work.files();
  const had = current((await files.read()).entries);
  await files.merge(holdings);
  const has = current((await files.read()).entries);
  const brought = [...current(entriesOf(holdings.folder)), ...had];
  const fresh = [...has].filter(([name, content]) => had.get(name) !== content);
  const moved = fresh.flatMap(([savedAs, content]) => {
    const sources = brought.filter(([, other]) => other === content).map(([name]) => name);
    const name = sources.find((source) => has.get(source) !== content);
    return name ? [{ name, savedAs }] : [];
  });

  const before = store.records();
  forEachRecord(work.records, (kind, id, record) => store.save(kind, id, record));
  const after = store.records();
  const changedIds = (kind: Kind) =>
    Object.keys(after[kind]).filter(
      (id) => JSON.stringify(before[kind][id]) !== JSON.stringify(after[kind][id]),
    );
  const versions = (draft = { versions: [{}] }) => draft.versions.length;
  return {
    records: Object.fromEntries(KINDS.map((kind) => [kind, changedIds(kind)])) as Merged["records"],
    earlier: changedIds("draft").filter(
      (id) => versions(after.draft[id]) > versions(before.draft[id]),
    ),
    files: fresh.map(([name]) => name),
    removed: [...had.keys()].filter((name) => !has.has(name)),
    moved,
  };
}
