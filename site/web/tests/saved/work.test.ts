/** What a learner sees of results, notes and files after work has moved between browsers. */

import { expect, test } from "vitest";
import { parseExport } from "../../src/saved/export";
import { STANDARD_COURSE } from "../../src/saved/records";
import { bestScore, effort, noteCheck, noteHint, noteSolution } from "../../src/saved/results";
import { SavedCode, SavedNote } from "../../src/saved/writing";
import { Browser, bytesOf, type Tab } from "./world";

function twoBrowsers(lagOfB = 0): [Tab, Tab] {
  let now = 1_800_000_000_000;
  const tick = () => {
    now += 1000;
    return now;
  };
  return [new Browser("A", tick).open(), new Browser("B", () => tick() - lagOfB).open()];
}

const entry = async (tab: Tab, state: string) => {
  const found = (await tab.files.read()).entries.find(({ value }) => value.state === state);
  if (!found) throw new Error(`No file is ${state}`);
  return found;
};

test.each([
  ["solves", { attempts: 1, hints: 0, sawSolution: false }],
  ["looks", { attempts: 1, hints: 0, sawSolution: true }],
])("what happened first counts: A %s first", async (first, expected) => {
  const [a, b] = twoBrowsers();
  const acts = [
    () => noteCheck(a.store, "task", "mine", true),
    () => {
      noteSolution(b.store, "task");
      noteHint(b.store, "task");
    },
  ];
  for (const act of first === "solves" ? acts : acts.reverse()) act();
  await a.import(await b.export());
  expect(effort(a.store.load("result", "task"))).toEqual(expected);
});

test("a browser whose clock is behind can still un-mark a week and edit a draft", async () => {
  const [a, b] = twoBrowsers(3_600_000);
  a.store.set("week", "week-1", { complete: true });
  new SavedCode(a.store, "task", "").edit("first");
  await b.import(await a.export());
  b.store.set("week", "week-1", { complete: false });
  new SavedCode(b.store, "task", "").edit("second");
  await a.import(await b.export());
  const code = new SavedCode(a.store, "task", "");
  expect([code.code, code.earlier()]).toEqual(["second", []]);
  expect(a.store.load("week", "week-1")?.complete).toBe(false);
});

test("the best score counts the questions that the quiz has today", () => {
  expect(bestScore(["a gone old", "a b"], ["a", "b", "c"])).toBe(2);
  expect([bestScore([""], ["a"]), bestScore(undefined, ["a"])]).toEqual([0, null]);
});

test("exports that cross in the post leave both with the same two files and one note", async () => {
  const tabs = twoBrowsers();
  const [a, b] = tabs;
  for (const [n, tab] of tabs.entries()) {
    await tab.files.add("poem.txt", bytesOf(`poem ${n}`));
    new SavedNote(tab.store, "note").edit(`note ${n}`);
  }
  const held = async (tab: Tab) => ({ ...JSON.parse(await tab.export()), time: 0, contents: 0 });
  const rounds = [];
  for (let round = 0; round < 2; round++) {
    const [fromA, fromB] = [await a.export(), await b.export()];
    await a.import(fromB);
    await b.import(fromA);
    rounds.push(await held(a), await held(b));
  }
  for (const round of rounds) expect(round).toEqual(rounds[0]);
  expect(new SavedNote(a.store, "note").text).toBe("note 1\n\nnote 0");
  expect(await b.texts()).toEqual([
    ["poem-2.txt", "poem 1"],
    ["poem.txt", "poem 0"],
  ]);
});

test("a folder is merged whole, never mixed with another", async () => {
  const [a, b] = twoBrowsers();
  await a.write("model", { "/config": "a", "/weights": "a" });
  await b.write("model", { "/weights": "b" });
  expect((await a.import(await b.export())).moved).toEqual([{ name: "model", savedAs: "model-2" }]);
  expect(await a.texts()).toEqual([
    ["model-2/weights", "b"],
    ["model/config", "a"],
    ["model/weights", "a"],
  ]);
});

test("a removal travels, can be undone at either end, and carries no text", async () => {
  const [a, b] = twoBrowsers();
  await a.files.add("diary.txt", bytesOf("private"));
  const before = await a.export();
  await b.import(before);
  await a.files.remove(await entry(a, "current"));
  expect(await a.export()).not.toContain("private");
  expect((await b.import(await a.export())).removed).toEqual(["diary.txt"]);
  await b.import(before);
  expect(await b.texts()).toEqual([]);
  await b.files.restore(await entry(b, "removed"));
  expect(await b.texts()).toEqual([["diary.txt", "private"]]);
  await a.files.forget(await entry(a, "removed"));
  expect((await a.browser.vault.read()).held).toEqual([]);
});

test("a file that was changed meanwhile outlives its removal elsewhere", async () => {
  const [a, b] = twoBrowsers();
  await a.write("out.txt", { "": "one" });
  await b.import(await a.export());
  await b.write("out.txt", { "": "two" });
  await a.files.remove(await entry(a, "current"));
  await a.import(await b.export());
  expect(await a.texts()).toEqual([["out.txt", "two"]]);
});

test("any bytes, under any name, come through an export", async () => {
  const [a, b] = twoBrowsers();
  const all = Uint8Array.from({ length: 70_000 }, (_, n) => n);
  const files = { ["__proto__"]: all, constructor: bytesOf("\uFEFFa\r\n"), x: bytesOf("\uFFFD") };
  for (const [name, bytes] of Object.entries(files)) await a.files.add(name, bytes);
  await b.import(await a.export());
  expect(await b.files.holdings()).toEqual(await a.files.holdings());
  expect((await b.files.holdings()).contents.size).toBe(3);
});

test("too many files are refused, and the folder stays as it was", async () => {
  const [a] = twoBrowsers();
  const parts = Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`/${n}`, ""]));
  await expect(a.write("many", parts)).rejects.toThrow("2,000 files");
  expect(await a.texts()).toEqual([]);
});

test("an export that is changed, or from another course, is refused whole", async () => {
  const [a, b] = twoBrowsers();
  await a.write("model", { "/weights": "numbers" });
  a.store.set("week", "week-1", { complete: true });
  const text = await a.export();
  await expect(b.import(text.replace("numbers", "letters"))).rejects.toThrow("has been changed");
  expect(b.browser.items.size).toBe(0);
  for (const outside of [text.replace("/weights", "/../x"), text.replace('"model"', '".."')]) {
    expect(() => parseExport(outside, STANDARD_COURSE)).toThrow("damaged at files");
  }
  expect(() => parseExport(text, "another")).toThrow("another course");
});
