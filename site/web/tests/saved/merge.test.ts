/** Merging is commutative, associative and idempotent, for every kind of record and for folders. */

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type Content, entriesOf, type Folder, mergeFolders, settle } from "../../src/saved/folder";
import { KINDS, type Kind, merge, type Saved } from "../../src/saved/records";
import { mergeVersions, NO_VERSIONS, type Versions, write } from "../../src/saved/versions";

fc.configureGlobal({ seed: 1, numRuns: 1000 });

// Few values, so that ties are common.
const time = fc.integer({ min: 0, max: 3 });
const text = fc.constantFrom("", "a", "b", "é");
const flag = fc.boolean();
const three = <T>(one: fc.Arbitrary<T>) => fc.tuple(one, one, one);

/** Three copies of one value, after their writers have written, and met, in any order. */
function copies<T>(value: fc.Arbitrary<T>): fc.Arbitrary<[Versions<T>, Versions<T>, Versions<T>]> {
  const who = fc.constantFrom(0, 1, 2);
  const step = fc.record({ who, meets: fc.option(who, { freq: 2 }), value, time, replaces: time });
  return fc.array(step, { maxLength: 14, size: "max" }).map((steps) => {
    const all: [Versions<T>, Versions<T>, Versions<T>] = [NO_VERSIONS, NO_VERSIONS, NO_VERSIONS];
    for (const { who, meets, value, time, replaces } of steps) {
      const own = meets === null ? all[who] : mergeVersions(all[who], all[meets]);
      const writer = { id: `w${who}`, now: () => time };
      all[who] = write(own, writer, value, own.versions.slice(0, replaces));
    }
    return all;
  });
}

const answer = fc.record({ text, time });
const RECORDS: { [K in Kind]: fc.Arbitrary<[Saved[K], Saved[K], Saved[K]]> } = {
  draft: copies(fc.record({ code: text, starter: text })),
  note: copies(text),
  result: three(
    fc.record({
      attempts: time,
      hints: time,
      solved: fc.option(fc.record({ attempts: time, hints: time, time })),
      sawSolution: fc.option(time),
      passes: fc.array(answer, { maxLength: 3 }),
      failed: fc.option(answer),
    }),
  ),
  score: three(fc.array(text)),
  learner: three(fc.array(text)),
  answer: three(answer),
  quiz: three(fc.record({ option: text, shown: flag, time })),
  mark: three(fc.record({ right: flag, reviewed: flag, time })),
  week: three(fc.record({ complete: flag, time })),
  place: three(fc.record({ week: text, anchor: text, time })),
  profile: three(fc.record({ name: text, time })),
};

const content: fc.Arbitrary<Content> = fc.record({
  parts: text.map((hash) => [{ path: "", hash, size: 1 }]),
  from: fc.constantFrom("learner", "code"),
  state: fc.constantFrom("current", "current", "earlier", "removed"),
});
const folders = fc.tuple(copies(content), copies(content)).map(([first, second]) => {
  const folder = (n: 0 | 1 | 2): Folder =>
    new Map(Object.entries({ "a.txt": first[n], "a-2.txt": second[n] }));
  return [folder(0), folder(1), folder(2)] as [Folder, Folder, Folder];
});

function laws<T>(triples: fc.Arbitrary<[T, T, T]>, join: (a: T, b: T) => T): void {
  const holds = (sides: (a: T, b: T, c: T) => [T, T]) => () =>
    fc.assert(
      fc.property(triples, (triple) => {
        const [left, right] = sides(...triple);
        expect(left).toEqual(right);
      }),
    );
  test(
    "commutative",
    holds((a, b) => [join(a, b), join(b, a)]),
  );
  test(
    "associative",
    holds((a, b, c) => [join(join(a, b), c), join(a, join(b, c))]),
  );
  test(
    "idempotent",
    holds((a, b) => [join(join(a, b), join(a, b)), join(a, b)]),
  );
  test(
    "a write that arrives again changes nothing",
    holds((a, b) => [join(join(a, b), b), join(a, b)]),
  );
}

describe.each(KINDS)("%s", <K extends Kind>(kind: K) => {
  laws(RECORDS[kind], (a, b) => merge(kind, a, b));
});

describe("folders", () => laws(folders, mergeFolders));

test("a pass and the answers that passed only grow", () => {
  fc.assert(
    fc.property(RECORDS.result, ([a, b]) => {
      const { solved, passes } = merge("result", a, b);
      expect(solved !== null).toBe(a.solved !== null || b.solved !== null);
      const texts = (answers: typeof passes) => new Set(answers.map(({ text }) => text));
      expect(texts(passes)).toEqual(texts([...a.passes, ...b.passes]));
    }),
  );
});

test("settling gives each content a free name, drops none, and is then done", () => {
  const current = (folder: Folder) =>
    entriesOf(folder)
      .filter(({ value }) => value.state === "current")
      .map(({ name, value }) => ({ name, hash: value.parts[0]?.hash }));
  fc.assert(
    fc.property(folders, ([a, b]) => {
      const merged = mergeFolders(a, b);
      const settled = settle(merged, ["a-3.txt"]);
      const hashes = (folder: Folder) => current(folder).map(({ hash }) => hash);
      expect(hashes(settled).sort()).toEqual(hashes(merged).sort());
      const byName = new Map(current(settled).map(({ name, hash }) => [name, hash]));
      for (const { name, hash } of current(settled)) expect(byName.get(name)).toBe(hash);
      expect(byName.has("a-3.txt")).toBe(false);
      expect(settle(settled, ["a-3.txt"])).toEqual(settled);
    }),
  );
});
