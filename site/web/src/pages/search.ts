/** The search page, over the index that Pagefind made at build time. */

import { find, h, siteUrl } from "../dom";

interface Section {
  title: string;
  url: string;
  excerpt: string;
  weighted_locations: { balanced_score: number }[];
}

interface Page {
  url: string;
  content: string;
  meta: { title: string };
  sub_results: Section[];
}

interface Hit {
  data(): Promise<Page>;
}

interface Pagefind {
  options(options: object): Promise<void>;
  search(query: string): Promise<{ results: Hit[] }>;
}

const INDEX = siteUrl("search/pagefind/");
const PAGES_AT_ONCE = 6;
const SECTIONS_A_PAGE = 3;

const letters = (text: string) =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}_ ]/gu, "");

let index: Promise<Pagefind> | undefined;

/**
 * Pagefind has extensions of its own and no setting for them, and some hosts serve only those that
 * they know. So the build adds `.bin` to its data files, and this adds it to requests for them.
 */
function redirectToPublishedNames(): void {
  const { fetch } = window;
  window.fetch = (input, options) => {
    const url = new URL(input instanceof Request ? input.url : input, location.href);
    if (!url.href.startsWith(INDEX)) return fetch(input, options);
    url.pathname += ".bin";
    return fetch(url, options);
  };
}

async function openIndex(): Promise<Pagefind> {
  redirectToPublishedNames();
  const pagefind: Pagefind = await import(`${INDEX}pagefind.js`);
  await pagefind.options({
    baseUrl: new URL(siteUrl("")).pathname,
    excerptLength: 24,
    noWorker: true,
    // A week is long because it teaches a lot, which should not count against it.
    ranking: { pageLength: 0.3 },
  });
  return pagefind;
}

/** Pagefind shortens an unknown word until something matches, so that "xyzzy" would find "x". */
async function isKnown(pagefind: Pagefind, word: string): Promise<boolean> {
  if ((await pagefind.search(`"${word}"`)).results.length) return true;
  for (const hit of (await pagefind.search(word)).results) {
    if (letters((await hit.data()).content).includes(letters(word))) return true;
  }
  return false;
}

async function lookUp(pagefind: Pagefind, query: string): Promise<Hit[]> {
  // The index has no symbols, such as the brackets of <unk>, but Pagefind leaves them in a query.
  const plain = query.replace(/\p{S}/gu, " ");
  for (const word of plain.replaceAll('"', "").split(/\s+/).filter(letters)) {
    if (!(await isKnown(pagefind, word))) return [];
  }
  const isMarker = /^<\S+>$/.test(query);
  return (await pagefind.search(isMarker ? `"${plain.trim()}"` : plain)).results;
}

/** Pagefind's excerpt is escaped text with <mark> tags. Only those two are let through. */
function excerpt(html: string): HTMLElement {
  const parts = [...new DOMParser().parseFromString(html, "text/html").body.childNodes];
  const words = parts.map(({ nodeName, textContent }) =>
    nodeName === "MARK" ? h("mark", null, textContent) : textContent,
  );
  return h("p", null, ...words, !/[.?!](<\/mark>)?\s*$/.test(html) && " …");
}

function showPage(page: Page, query: string): HTMLElement {
  const named = (section: Section) => Number(section.title.toLowerCase() === query.toLowerCase());
  const score = (section: Section) =>
    section.weighted_locations.reduce((sum, { balanced_score }) => sum + balanced_score, 0);
  const sections = [...page.sub_results]
    .sort((a, b) => named(b) - named(a) || score(b) - score(a))
    .slice(0, SECTIONS_A_PAGE)
    .map((section) =>
      h("li", null, h("a", { href: section.url }, section.title), excerpt(section.excerpt)),
    );
  return h("li", null, h("h2", { class: "eyebrow" }, page.meta.title), h("ul", null, ...sections));
}

export function mount(): void {
  const form = find<HTMLFormElement>(document, "[data-search]");
  const field = find<HTMLInputElement>(form, "input");
  const count = find(form, "[data-count]");
  const list = find(document, "[data-results]");
  const more = find(document, "[data-more]");
  let limit = PAGES_AT_ONCE;
  let latest = 0;

  async function search(): Promise<void> {
    const turn = ++latest;
    const query = field.value.trim();
    history.replaceState(null, "", query ? `?${new URLSearchParams({ q: query })}` : "./");
    try {
      index ??= openIndex();
      const hits = query ? await lookUp(await index, query) : [];
      const pages = await Promise.all(hits.slice(0, limit).map((hit) => hit.data()));
      if (turn !== latest) return;
      list.replaceChildren(...pages.map((page) => showPage(page, query)));
      more.hidden = hits.length <= limit;
      const found = `Found on ${hits.length} ${hits.length === 1 ? "page" : "pages"}.`;
      const nothing = `Nothing found for “${query}”. Try fewer or shorter words.`;
      count.textContent = query && (hits.length ? found : nothing);
    } catch (error) {
      console.error(error);
      count.textContent = "The index did not load. Check your connection, then reload the page.";
    }
  }

  function searchAfresh(event: Event): void {
    event.preventDefault();
    limit = PAGES_AT_ONCE;
    search();
  }

  field.addEventListener("input", searchAfresh);
  form.addEventListener("submit", searchAfresh);
  more.addEventListener("click", async () => {
    const firstNew = list.children.length;
    limit += PAGES_AT_ONCE;
    await search();
    list.children[firstNew]?.querySelector("a")?.focus();
  });
  field.value ||= new URLSearchParams(location.search).get("q") ?? "";
  search();
}
