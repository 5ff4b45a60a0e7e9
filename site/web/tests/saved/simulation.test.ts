/**
 * Two browsers, with clocks an hour apart and two tabs each, go through random histories.
 *
 * A ledger, which knows nothing of versions, lists what the learner has left standing: every text
 * and file that they made, less those that they typed over, overwrote or deleted while seeing it.
 * When the browsers have at last exchanged exports, both must have all of that.
 */

import fc from "fast-check";
import { expect, test } from "vitest";
import { type Entry, entriesOf, type Folder } from "../../src/saved/folder";
import { hash } from "../../src/saved/hash";
import { bestScore, noteCheck, noteScore, noteSolution } from "../../src/saved/results";
import { SavedCode, SavedNote } from "../../src/saved/writing";
import { Browser, bytesOf, type Tab } from "./world";

const HISTORIES = import.meta.env.MODE === "quick" ? 300 : 10_000;
const STEPS = 40;
const HOUR = 3_600_000;
const STARTER = "# Your code here";
const QUESTIONS = ["a", "b", "c", "d", "e", "f", "g"];

/** A tab with a week open. */
class Page {
  code: SavedCode;
  note: SavedNote;
  undo: string[] = [];
  /** The files as the page last listed them, and as its Python has them. */
  listed: Entry[] = [];
  folder: Folder = new Map();
  /** Whether the page has said that work is not being saved. */
  warned = false;

  constructor(readonly tab: Tab) {
    const { store, files } = tab;
    this.code = new SavedCode(store, "task", STARTER);
    this.note = new SavedNote(store, "note");
    store.onChange((kind) => {
      const before = this.code.code;
      if (kind === "draft") this.code.adopt();
      if (kind === "note") this.note.adopt();
      if (this.code.code !== before) this.undo = [];
    });
    files.onWrite = (stored) => {
      this.warned ||= !stored;
    };
    store.onWrite = (_, stored) => files.onWrite(stored);
  }

  async list(): Promise<void> {
    ({ entries: this.listed, folder: this.folder } = await this.tab.files.read());
  }
}

class History {
  code = new Set<string>();
  paragraphs = new Set<string>();
  files = new Set<string>();
  passes = new Set<string>();
  best = -1;
  /** These must not come back, unless they were also set aside or brought back somewhere. */
  typedOver = new Set<string>();
  setAside = new Set<string>();
  exports: string[] = [];
  downloads: string[] = [];
  pages: Page[];
  browsers: Browser[];
  #now = 1_800_000_000_000;
  #count = 0;

  constructor(behind: number) {
    this.browsers = ["A", "B"].map(
      (name, n) => new Browser(name, () => this.#now - (n === behind ? HOUR : 0)),
    );
    this.pages = [...this.browsers, ...this.browsers].map((each) => new Page(each.open()));
  }

  fresh(kind: string): string {
    return `${kind} ${++this.#count}.`;
  }

  type(page: Page, code: string): void {
    if (code === page.code.code) return;
    if (this.code.delete(page.code.code)) this.typedOver.add(page.code.code);
    if (code !== STARTER) this.code.add(code);
    page.code.edit(code);
  }

  replace(page: Page, code: string): void {
    page.undo.push(page.code.code);
    this.setAside.add(page.code.code).add(code);
    if (code !== STARTER) this.code.add(code);
    page.code.replace(code, STARTER);
  }

  addFile(): string {
    const text = this.fresh("file");
    this.files.add(hash(text));
    return text;
  }

  dropFile({ value }: Entry): void {
    for (const part of value.parts) this.files.delete(part.hash);
  }

  /** Deliver the events of storage, which take far less time than it takes to leave a page. */
  quieten(browser: Browser): void {
    for (let round = 0; [...browser.tabs].some((tab) => tab.unheard.size || tab.lagging); round++) {
      expect(round, "tabs keep writing over each other").toBeLessThan(5);
      for (const tab of browser.tabs) tab.hear();
    }
  }

  /** Close a page, as one who heeds its warning would, and open another. */
  async reload(page: Page): Promise<void> {
    const { browser } = page.tab;
    if (page.tab.lagging || [...browser.tabs].some((tab) => tab.lagging)) this.quieten(browser);
    page.tab.hear();
    if (page.warned || browser.full) this.downloads.push(await page.tab.export());
    browser.tabs.delete(page.tab);
    this.pages[this.pages.indexOf(page)] = new Page(browser.open());
  }

  async step(action: Action, who: number, n: number): Promise<void> {
    this.#now += n % 3 ? n : 0;
    await ACTIONS[action](this, this.pages[who] as Page, n);
  }

  async finish(): Promise<[Page, Page]> {
    for (const browser of this.browsers) this.quieten(browser);
    for (const page of [...this.pages]) await this.reload(page);
    for (const browser of this.browsers) browser.full = false;
    const [a, b] = this.pages as [Page, Page];
    for (const file of this.downloads) await a.tab.import(file);
    await b.tab.import(await a.tab.export());
    await a.tab.import(await b.tab.export());
    await b.tab.import(await a.tab.export());
    return this.browsers.map((browser) => new Page(browser.open())) as [Page, Page];
  }
}

const pick = <T>(items: T[], n: number) => items[n % items.length];
const inState = (page: Page, ...states: string[]) =>
  page.listed.filter(({ value }) => states.includes(value.state));

const ACTIONS = {
  type(history, page) {
    page.undo.push(page.code.code);
    history.type(page, history.fresh("code"));
  },
  undo(history, page) {
    const code = page.undo.pop() ?? page.code.code;
    history.setAside.add(code);
    history.type(page, code);
  },
  reset: (history, page) => history.replace(page, STARTER),
  restore(history, page, n) {
    const earlier = pick(page.code.earlier(page.tab.store.load("result", "task")?.passes), n);
    if (earlier) history.replace(page, earlier.code);
  },
  check(history, page, n) {
    if (n % 2) history.passes.add(page.code.code);
    noteCheck(page.tab.store, "task", page.code.code, n % 2 === 1);
  },
  solution: (_, page) => noteSolution(page.tab.store, "task"),
  note(history, page, n) {
    const shown = page.note.text.split("\n\n").filter(Boolean);
    for (const gone of shown.splice(n % 4, 1)) history.paragraphs.delete(gone);
    const added = history.fresh("note");
    history.paragraphs.add(added);
    page.note.edit([...shown, added].join("\n\n"));
  },
  quiz(history, page, n) {
    const right = QUESTIONS.filter((_, index) => (n >> index) & 1);
    history.best = Math.max(history.best, right.length);
    noteScore(page.tab.store, "week-1", right);
  },
  mark: (_, page, n) => page.tab.store.set("week", "week-1", { complete: n % 2 === 0 }),
  async addFile(history, page, n) {
    await page.tab.files.add(n % 3 ? "poem.txt" : "alice.txt", bytesOf(history.addFile()));
    await page.list();
  },
  async writeFile(history, page, n) {
    const name = pick(["poem.txt", "poem-2.txt", "model", "alice.txt"], n) as string;
    for (const entry of entriesOf(page.folder)) {
      const { state, from } = entry.value;
      if (entry.name === name && state === "current" && from === "code") history.dropFile(entry);
    }
    const paths = name === "model" ? ["/config", "/weights"] : [""];
    const parts = Object.fromEntries(paths.map((path) => [path, history.addFile()]));
    await page.tab.write(name, parts, page.folder);
    await page.list();
  },
  async removeFile(history, page, n) {
    const entry = pick(inState(page, "current"), n);
    if (!entry) return;
    await page.tab.files.remove(entry);
    await page.list();
    for (const gone of inState(page, "removed")) history.dropFile(gone);
  },
  async restoreFile(history, page, n) {
    await page.list();
    const entry = pick(inState(page, "removed", "earlier"), n);
    if (!entry) return;
    await page.tab.files.restore(entry);
    for (const part of entry.value.parts) history.files.add(part.hash);
    await page.list();
  },
  async hear(_, page) {
    page.tab.hear();
    await page.list();
  },
  /** Until it next hears, the tab does not even read what others write. */
  lag(_, { tab }) {
    tab.lagging ??= new Map(tab.browser.items);
  },
  /** Back restores the page from memory, or loads it again. */
  async back(history, page, n) {
    if (n % 2) return history.reload(page);
    page.tab.lagging = undefined;
    page.tab.unheard.clear();
    page.tab.store.catchUp();
  },
  export: async (history, page) => void history.exports.push(await page.tab.export()),
  async import(history, page, n) {
    const file = pick(history.exports, n);
    if (file) await page.tab.import(file);
    await page.list();
  },
  /** Storage fills up, or room is made. */
  fill(history, { tab }, n) {
    history.quieten(tab.browser);
    tab.browser.full = n % 2 === 0;
  },
} satisfies Record<string, (history: History, page: Page, n: number) => void | Promise<void>>;
type Action = keyof typeof ACTIONS;

async function view(page: Page) {
  const { store } = page.tab;
  await page.list();
  return {
    code: [page.code.code, ...page.code.earlier().map(({ code }) => code)],
    paragraphs: page.note.text.split("\n\n"),
    files: inState(page, "current", "earlier").flatMap(({ value }) =>
      value.parts.map((p) => p.hash),
    ),
    names: inState(page, "current").map(({ name }) => name),
    result: store.load("result", "task"),
    best: bestScore(store.load("score", "week-1"), QUESTIONS) ?? -1,
    week: store.load("week", "week-1"),
  };
}

const missing = (wanted: Iterable<string>, found: string[]) =>
  [...wanted].filter((each) => !found.includes(each));

test(`nothing left standing is lost in ${HISTORIES} histories`, { timeout: 600_000 }, async () => {
  const actions = Object.keys(ACTIONS) as Action[];
  const action = fc.constantFrom<Action>(...actions, "type", "type", "export", "import", "hear");
  const steps = fc.array(fc.tuple(action, fc.nat(3), fc.nat(127)), {
    maxLength: STEPS,
    size: "max",
  });
  const property = fc.asyncProperty(fc.nat(1), steps, async (behind, steps) => {
    const history = new History(behind);
    for (const step of steps) await history.step(...step);
    const [a, b] = await history.finish();
    const seen = await view(a);
    expect(await view(b)).toEqual(seen);
    const passes = seen.result?.passes.map(({ text }) => text) ?? [];
    const unwanted = missing(history.typedOver, [...history.code, ...history.setAside]);
    expect({
      lost: [
        ...missing(history.code, seen.code),
        ...missing(history.paragraphs, seen.paragraphs),
        ...missing(history.files, seen.files),
        ...missing(history.passes, passes),
      ],
      backFromTheDead: unwanted.filter((code) => seen.code.includes(code)),
      solved: Boolean(seen.result?.solved),
      best: seen.best,
      names: seen.names,
    }).toEqual({
      lost: [],
      backFromTheDead: [],
      solved: history.passes.size > 0,
      best: history.best,
      names: [...new Set(seen.names)].filter((name) => name !== "alice.txt"),
    });
  });
  await fc.assert(property, { seed: 2, numRuns: HISTORIES, unbiased: true });
});
