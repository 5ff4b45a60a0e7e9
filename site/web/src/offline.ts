/** The page's side of working offline: the service worker, and the button for large downloads. */

import { find, formatSize, siteUrl } from "./dom";
import { fetchManifest } from "./python/download";
import { paths } from "./python/paths";
import { largeFilesCache } from "./python/protocol";

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register(siteUrl("sw.js"));
  // A newer release may take over without a reload if this page, its only one, is of that release.
  const invite = (worker: ServiceWorker | null) =>
    worker?.postMessage([import.meta.url, siteUrl(paths.manifest)]);
  const inviteWhenInstalled = () => {
    registration.installing?.addEventListener("statechange", () => invite(registration.waiting));
  };
  invite(registration.waiting);
  inviteWhenInstalled();
  registration.addEventListener("updatefound", inviteWhenInstalled);
}

async function mountButton(root: HTMLElement, registered: Promise<void>): Promise<void> {
  const start = find<HTMLButtonElement>(root, "button");
  const bar = find<HTMLProgressElement>(root, "progress");
  const status = find(root, '[role="status"]');
  const { books, numpy } = await fetchManifest();
  const cache = await caches.open(largeFilesCache(siteUrl("")));
  const files = [...books, numpy];
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const done = "The whole course, its books and NumPy now work offline in this browser.";

  async function fetchAll(): Promise<void> {
    for (const { url, size } of files) {
      if (await cache.match(siteUrl(url))) {
        bar.value += size;
        continue;
      }
      const response = await fetch(siteUrl(url));
      if (!response.ok) throw new Error(`${url} answered ${response.status}`);
      const counted = response.clone().body?.pipeTo(
        new WritableStream({
          write(chunk) {
            bar.value += chunk.length;
          },
        }),
      );
      await Promise.all([cache.put(siteUrl(url), response), counted]);
    }
    await registered;
    await navigator.serviceWorker.ready;
  }

  const cached = await Promise.all(files.map(({ url }) => cache.match(siteUrl(url))));
  status.textContent = cached.every(Boolean)
    ? done
    : `Lessons and Python work offline after one visit. The books and NumPy add ${formatSize(total)}.`;
  start.disabled = false;
  start.addEventListener("click", async () => {
    if (!bar.hidden) return;
    Object.assign(bar, { hidden: false, max: total, value: 0 });
    status.textContent = "Downloading…";
    status.textContent = await fetchAll().then(
      () => done,
      () => "The download broke off, or storage is full. Press the button again to carry on.",
    );
    bar.hidden = true;
  });
}

/** `settled` holds the caching back until Python, which needs the same files first, has started. */
export function mountOffline(settled: Promise<void>): void {
  const registered = settled.then(register);
  const root = document.querySelector<HTMLElement>("[data-offline]");
  Promise.all([registered, root && mountButton(root, registered)]).catch(() => {
    if (!root) return;
    find<HTMLButtonElement>(root, "button").disabled = true;
    find(root, '[role="status"]').textContent =
      "Working offline needs an https address and a browser that allows service workers.";
  });
}
