/** What format 1 left in a browser opens whole, whatever becomes of the copying. */

import { expect, test } from "vitest";
import fixture from "../../../../tests/browser/fixtures/storage-v1.json";
import { bestScore, effort } from "../../src/saved/results";
import { SavedCode, SavedNote } from "../../src/saved/writing";
import { Browser } from "./world";

const OLD = Object.entries(fixture.localStorage);
const oldDraft = (code: string, time: number) => JSON.stringify({ code, starter: "", time });

function upgraded(): Browser {
  const browser = new Browser();
  browser.items = new Map(OLD);
  return browser;
}

test("every record is there", () => {
  const { store } = upgraded().open();
  const code = new SavedCode(store, "tokenize", "");
  expect(code.code).toContain("# an afterthought");
  expect(code.earlier(store.load("result", "tokenize")?.passes)).toMatchObject([
    { code: "def tokenize(sentence):\n    return sentence.lower().split()", passed: true },
    { code: "def tokenize(sentence):\n    return sentence.split()", passed: false },
  ]);
  const { result, mark, score, week, place, profile, quiz, answer } = store.records();
  expect(effort(result.tokenize)).toEqual({ attempts: 2, hints: 1, sawSolution: false });
  expect(effort(result.average_length)).toEqual({ attempts: 1, hints: 0, sawSolution: true });
  expect(result.average_length).toMatchObject({ solved: null, failed: { text: /return 0/ } });
  const questions = Object.keys(mark).map((id) => id.replace("week-1/", ""));
  expect([bestScore(score["week-1"], questions), questions.length]).toEqual([4, 6]);
  expect(quiz["week-1/count-over-total"]).toMatchObject({ option: "b8141629", shown: true });
  expect(answer.predict_full_stop?.text).toBe("`['the', 'cat', 'sat.']`");
  expect(new SavedNote(store, "week-1/contractions").text).toContain("word?\n\n日本語");
  expect([week["week-1"]?.complete, place.last?.week]).toEqual([true, "week-1"]);
  expect(profile.me?.name).toBe("Learner A");
});

test("a copy that is cut off at any point loses nothing, and leaves format 1 as it was", () => {
  const whole = upgraded();
  const expected = whole.open().store.records();
  whole.open().store.copyFormat1();
  const copied = [...whole.items].slice(OLD.length);
  expect(copied.length).toBeGreaterThan(OLD.length);
  for (let cut = 0; cut <= copied.length; cut++) {
    const browser = new Browser();
    browser.items = new Map([...OLD, ...copied.slice(0, cut)]);
    expect(browser.open().store.records()).toEqual(expected);
    browser.open().store.copyFormat1();
    expect(browser.items).toEqual(new Map([...OLD, ...copied]));
  }
  whole.items = new Map(copied);
  expect(whole.open().store.records()).toEqual(expected);
});

test("it opens in a browser that has no room to copy it", () => {
  const browser = upgraded();
  browser.full = true;
  browser.open().store.copyFormat1();
  expect(browser.open().store.records()).toEqual(upgraded().open().store.records());
});

test("a large store is not copied, so that there is room for new work", () => {
  const browser = new Browser();
  browser.put("slm-course/1/draft/task", oldDraft("x".repeat(3e6), 1));
  browser.open().store.copyFormat1();
  expect(browser.items.size).toBe(1);
  expect(new SavedCode(browser.open().store, "task", "").code).toHaveLength(3e6);
});

test("an old tab and a new one both keep what they type", () => {
  const browser = upgraded();
  const tab = browser.open();
  const code = new SavedCode(tab.store, "tokenize", "");
  code.edit("new = 1");
  for (const n of [1, 2, 3]) {
    browser.put("slm-course/1/draft/tokenize", oldDraft(`old = ${n}`, browser.now() + n));
    tab.hear();
  }
  code.adopt();
  expect(code.code).toBe("old = 3");
  expect(code.earlier().map((each) => each.code)).toEqual([
    "new = 1",
    expect.stringMatching("def"),
  ]);
});

test("an old tab cannot lower a score", () => {
  const browser = upgraded();
  browser.open().store.copyFormat1();
  const wrong = JSON.stringify({ option: "", shown: true, right: false, time: browser.now() });
  browser.put("slm-course/1/quiz/week-1/why-dict-reader", wrong);
  expect(bestScore(browser.open().store.load("score", "week-1"), ["why-dict-reader"])).toBe(1);
});

test("it belongs to the standard course alone", () => {
  expect(Object.values(upgraded().open("another").store.records()).flatMap(Object.keys)).toEqual(
    [],
  );
});
