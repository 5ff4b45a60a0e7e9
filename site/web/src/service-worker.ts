/**
 * Keeps one whole release for offline use, and adds the headers that isolate pages on hosts that
 * cannot. Everything under `assets/` is named by its content, so releases cannot be mixed.
 */

import { PrecacheController } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";
import { largeFilesCache } from "./python/protocol";

interface Lifecycle {
  data: string[];
  addRoutes?(routes: object[]): Promise<void>;
  waitUntil(work: Promise<unknown>): void;
}

declare const self: {
  /** Written above this script by the build. */
  RELEASE: {
    precache: { url: string; revision: string | null; integrity: string }[];
    large: string[];
  };
  registration: { scope: string };
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: Lifecycle) => void): void;
};

/** How long a page waits on a connection that is up but useless. */
const NETWORK_PATIENCE_MS = 4000;

const { scope } = self.registration;
const large = self.RELEASE.large.map((path) => scope + path);
const release = new PrecacheController();
release.addToCacheList(self.RELEASE.precache);

async function dropOldLargeFiles(): Promise<void> {
  const cache = await caches.open(largeFilesCache(scope));
  for (const request of await cache.keys()) {
    if (!large.includes(request.url)) await cache.delete(request);
  }
}

self.addEventListener("install", (event) => {
  release.install(event as never);
  // Where it can, the browser then answers these itself, which is quicker than asking this worker.
  event.addRoutes?.([
    // See `loadWasm`, which turns to this worker's copy if it must.
    { condition: { urlPattern: "./assets/*.wasm" }, source: "network" },
    // These patterns may not hold a regular expression.
    ...["js", "css", "woff2", "zip", "bin", "json"].map((suffix) => ({
      condition: { urlPattern: `./assets/*.${suffix}` },
      source: { cacheName: release.strategy.cacheName },
    })),
  ]);
});
self.addEventListener("activate", (event) => {
  release.activate(event as never);
  event.waitUntil(dropOldLargeFiles().then(() => self.clients.claim()));
});
// A page sends the addresses of its code. Pages of the old release may still need the old cache.
self.addEventListener("message", (event) => {
  if (!event.data.every((url) => release.getCacheKeyForURL(url))) return;
  const options = { includeUncontrolled: true };
  event.waitUntil(
    self.clients
      .matchAll(options)
      .then((pages) => (pages.length === 1 ? self.skipWaiting() : undefined)),
  );
});

function isolate(response: Response): Response {
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { status: response.status, headers });
}

/** The published file where there is a connection, so that a reload always gets a new release. */
async function newest(request: Request, url: URL): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const kept = await release.matchPrecache(url.pathname.replace(/index\.html$/, ""));
  if (!kept) return fresh;
  const late = new Promise<Response>((give) => setTimeout(give, NETWORK_PATIENCE_MS, kept));
  const usable = fresh.then((response) => (response.status < 500 ? response : kept));
  return Promise.race([usable.catch(() => kept), late]);
}

registerRoute(
  ({ url }) => large.includes(url.href),
  new CacheFirst({ cacheName: largeFilesCache(scope) }),
);
registerRoute(
  ({ url }) => url.href.startsWith(`${scope}assets/`),
  async ({ request }) => (await release.matchPrecache(request.url)) ?? fetch(request),
);
registerRoute(
  ({ url }) => url.href.startsWith(scope),
  async ({ request, url }) => {
    const response = await newest(request, url);
    return request.destination ? isolate(response) : response;
  },
);
