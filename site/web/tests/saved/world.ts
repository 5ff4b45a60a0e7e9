/** Browsers and tabs without a browser: the page's own saving code, over storage that is a Map. */

import { exportText, parseExport } from "../../src/saved/export";
import { type Contents, Files, hashesIn, type Vault } from "../../src/saved/files";
import { entriesOf, type Folder } from "../../src/saved/folder";
import { STANDARD_COURSE } from "../../src/saved/records";
import { type Shelf, Store } from "../../src/saved/store";
import { gatherWork, importWork } from "../../src/saved/transfer";

export const bytesOf = (text: string) => new TextEncoder().encode(text);

export class Browser {
  items = new Map<string, string>();
  tabs = new Set<Tab>();
  /** A full storage takes only what needs no more room. */
  full = false;
  #folder: Folder = new Map();
  #contents: Contents = new Map();
  #opened = 0;

  constructor(
    readonly name = "A",
    readonly now = () => 1_800_000_000_000,
  ) {}

  open(course = STANDARD_COURSE): Tab {
    const tab = new Tab(this, `${this.name}${++this.#opened}`, course);
    this.tabs.add(tab);
    return tab;
  }

  put(key: string, text: string, by?: Tab): void {
    if (this.full && text.length > (this.items.get(key)?.length ?? 0)) throw new Error("Full");
    this.items.set(key, text);
    for (const tab of this.tabs) if (tab !== by) tab.unheard.add(key);
  }

  vault: Vault = {
    read: async () => ({ folder: this.#folder, held: [...this.#contents.keys()] }),
    bytes: async (hash) => this.#contents.get(hash),
    update: async (edit, contents) => {
      const folder = edit(this.#folder);
      if (this.full) throw new Error("Full");
      const needed = hashesIn(entriesOf(folder));
      this.#contents = new Map([...contents, ...this.#contents].filter(([h]) => needed.has(h)));
      this.#folder = folder;
    },
  };
}

export class Tab {
  readonly store: Store;
  readonly files: Files;
  /** Keys that other tabs have written, whose events have yet to arrive. */
  unheard = new Set<string>();
  /** While set, this is what the tab reads: its copy of storage lags, as a real one may. */
  lagging?: Map<string, string>;

  constructor(
    readonly browser: Browser,
    id: string,
    course: string,
  ) {
    const items = () => this.lagging ?? browser.items;
    const shelf: Shelf = {
      keys: () => [...items().keys()],
      get: (key) => items().get(key) ?? null,
      set: (key, text) => {
        browser.put(key, text, this);
        this.lagging?.set(key, text);
      },
    };
    const writer = { id, now: browser.now };
    this.store = new Store(course, writer, shelf);
    this.files = new Files(writer, browser.vault, ["alice.txt"]);
  }

  hear(): void {
    this.lagging = undefined;
    for (const key of [...this.unheard]) {
      this.unheard.delete(key);
      this.store.heard(key);
    }
  }

  async export(): Promise<string> {
    return exportText(await gatherWork(this.store, this.files)).join("");
  }

  import(text: string) {
    return importWork(this.store, this.files, parseExport(text, this.store.course));
  }

  /** The text of each file in a state, by name. */
  async texts(state = "current"): Promise<[string, string][]> {
    const entries = (await this.files.read()).entries.filter(({ value }) => value.state === state);
    const texts: [string, string][] = [];
    for (const { name, value } of entries) {
      for (const { path, hash } of value.parts) {
        texts.push([name + path, new TextDecoder().decode(await this.files.bytes(hash))]);
      }
    }
    return texts.sort();
  }

  /** Run code that leaves these texts under `name`. */
  async write(name: string, parts: Record<string, string>, given?: Folder) {
    const written = Object.entries(parts).map(([path, text]) => ({ path, bytes: bytesOf(text) }));
    return this.files.keep(given ?? (await this.files.read()).folder, [{ name, parts: written }]);
  }
}
