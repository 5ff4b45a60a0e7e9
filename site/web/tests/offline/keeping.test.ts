import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { findKept, keep, notKept, SILENCE_MS, store } from "../../src/offline/keeping";

const FILE = {
  url: "book.txt",
  size: 3,
  // The SHA-256 of "abc", some of whose bytes need a leading zero.
  revision: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
  stamped: false,
  cacheName: "large",
  key: "book.txt?1",
};

const fetch = vi.fn<(url: string, options: RequestInit) => Promise<Response>>();
const keptText = async () => (await findKept(FILE))?.text();

beforeEach(() => {
  const kept = new Map<string, Response>();
  vi.stubGlobal("fetch", fetch.mockReset());
  vi.stubGlobal("caches", {
    match: async (key: string, { cacheName }: MultiCacheQueryOptions) =>
      kept.get(`${cacheName} ${key}`)?.clone(),
    open: async (name: string) => ({
      put: async (key: string, response: Response) => kept.set(`${name} ${key}`, response),
    }),
  });
});
afterEach(() => vi.useRealTimers());

/** A host that sends each piece after `gap` milliseconds. */
function trickle(pieces: string[], gap: number): void {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  fetch.mockImplementation(async (_, { signal }) => {
    const body = new ReadableStream({
      async start(stream) {
        signal?.addEventListener("abort", () => stream.error(signal.reason));
        for (const piece of pieces) {
          await new Promise((wake) => setTimeout(wake, gap));
          stream.enqueue(new TextEncoder().encode(piece));
        }
        stream.close();
      },
    });
    return new Response(body);
  });
}

test("a file is kept in its own cache, without the headers of one transfer", async () => {
  const transfer = { Vary: "Accept-Encoding", "Content-Encoding": "br", "Content-Length": "7" };
  const headers = { ...transfer, "Content-Type": "text/plain" };
  fetch.mockResolvedValue(new Response("abc", { headers }));
  await keep(FILE, "default");
  expect(await keptText()).toBe("abc");
  expect([...((await findKept(FILE))?.headers.keys() ?? [])]).toEqual(["content-type"]);
  const elsewhere = { ...FILE, cacheName: "pages" };
  expect(await notKept([FILE, elsewhere])).toEqual([elsewhere]);
});

test.each([
  [false, "abc<!-- added by the host -->", false],
  [true, `<!-- ${FILE.revision} --><!-- added by the host -->`, true],
  [true, "Sign in to use this network", false],
])("stamped: %s, body %j, stored: %s", async (stamped, body, stored) => {
  expect(await store({ ...FILE, stamped }, new Blob([body]), new Headers())).toBe(stored);
  expect(await keptText()).toBe(stored ? body : undefined);
});

test("a short copy in the browser's cache is fetched again from the host", async () => {
  fetch.mockImplementation(async (_, { cache }) => new Response(cache === "reload" ? "abc" : "ab"));
  await keep(FILE, "default");
  expect(await keptText()).toBe("abc");
});

test.each([
  ["xyz", 200],
  ["abc", 404],
])("a host that sends %j with status %i gets one more try", async (body, status) => {
  fetch.mockImplementation(async () => new Response(body, { status }));
  await expect(keep(FILE, "default")).rejects.toThrow("book.txt");
  expect(fetch).toHaveBeenCalledTimes(2);
  expect(await keptText()).toBeUndefined();
});

test("a slow host is waited for, as long as something comes", async () => {
  trickle(["a", "b", "c"], SILENCE_MS - 1);
  const progress: number[] = [];
  const keeping = keep(FILE, "default", (bytes) => progress.push(bytes));
  await Promise.all([keeping, vi.advanceTimersByTimeAsync(3 * (SILENCE_MS - 1))]);
  expect(progress).toEqual([1, 2, 3]);
  expect(vi.getTimerCount()).toBe(0);
});

test("a silent host is given up on", async () => {
  trickle(["abc"], 2 * SILENCE_MS);
  const failure = keep(FILE, "default").catch((error) => error.name);
  await vi.advanceTimersByTimeAsync(SILENCE_MS);
  expect(await failure).toBe("AbortError");
});
