/** The page's side of working offline. It claims only what it has found in Cache Storage. */

import { delay, find, formatSize, siteUrl } from "../dom";
import { paths } from "../release";
import { keep, notKept, type Release, type ReleaseFile, SILENCE_MS } from "./keeping";

/** The addresses by which a service worker can tell that this page is of its own release. */
const OWN_CODE = [import.meta.url, siteUrl(paths.manifest)];

const MESSAGES = {
  impossible: "Working offline needs an https address and a browser that allows service workers.",
  none: "The course is not yet ready to work offline in this browser.",
  all: "The whole course, its books and NumPy now work offline in this browser.",
  failed: "Some files did not arrive whole, or storage is full. Press the button to try again.",
};

/** How browsers refuse when a setting blocks storage, which no retry will help. */
const FORBIDDEN = ["SecurityError", "NotSupportedError"];

const totalSize = (files: ReleaseFile[]) => files.reduce((sum, { size }) => sum + size, 0);

function unlessSilent<T>(answer: Promise<T>): Promise<T> {
  const silence = delay(SILENCE_MS).then(() => Promise.reject(new Error("No answer came")));
  return Promise.race([answer, silence]);
}

async function register(): Promise<ServiceWorkerRegistration> {
  const registration = await unlessSilent(navigator.serviceWorker.register(siteUrl("sw.js")));
  // A newer release may take over without a reload if this page, its only one, is of that release.
  const invite = () => registration.waiting?.postMessage(OWN_CODE);
  const inviteWhenInstalled = () =>
    registration.installing?.addEventListener("statechange", invite);
  invite();
  inviteWhenInstalled();
  registration.onupdatefound = inviteWhenInstalled;
  return registration;
}

/** Wait until a download that the service worker has begun has worked or failed. */
async function installed({ installing }: ServiceWorkerRegistration): Promise<void> {
  if (installing?.state !== "installing") return;
  await new Promise((resolve) => installing.addEventListener("statechange", resolve));
}

/** The files of the newest release that the browser has a service worker for. */
async function newestRelease(): Promise<Release | undefined> {
  const registration = await navigator.serviceWorker.getRegistration(siteUrl(""));
  // A site in a folder above this one may have a worker too.
  if (registration?.scope !== siteUrl("")) return undefined;
  const worker = registration.waiting ?? registration.active;
  if (!worker) return undefined;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage([], [port2]);
  return unlessSilent(
    new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    }),
  );
}

async function readiness(): Promise<string> {
  const release = await newestRelease();
  if (!release || (await notKept(release.precache)).length) return MESSAGES.none;
  await unlessSilent(navigator.serviceWorker.ready);
  const rest = totalSize(await notKept(release.large));
  return rest
    ? `Lessons and Python work offline in this browser. The books and NumPy add ${formatSize(rest)}.`
    : MESSAGES.all;
}

async function keepEverything(bar: HTMLProgressElement): Promise<string> {
  const registration = await register();
  // A failed update leaves the older release, which is still worth completing.
  if (!registration.installing) await unlessSilent(registration.update()).catch(console.warn);
  await installed(registration);
  const release = await newestRelease();
  if (!release) return MESSAGES.failed;
  const files = await notKept([...release.precache, ...release.large]);
  bar.max = totalSize(files);
  let done = 0;
  for (const file of files) {
    await keep(file, "no-store", (bytes) => {
      bar.value = done + bytes;
    });
    done += file.size;
  }
  return readiness();
}

async function mountButton(root: HTMLElement, installing: Promise<unknown>): Promise<void> {
  const start = find<HTMLButtonElement>(root, "button");
  const bar = find<HTMLProgressElement>(root, "progress");
  const status = find(root, '[role="status"]');
  let pressed = false;

  start.disabled = false;
  start.addEventListener("click", async () => {
    if (!bar.hidden) return;
    pressed = true;
    bar.removeAttribute("value");
    bar.hidden = false;
    status.textContent = "Downloading…";
    status.textContent = await keepEverything(bar).catch((error) => {
      console.warn(error);
      return MESSAGES.failed;
    });
    bar.hidden = true;
  });

  for (const moment of [null, installing]) {
    await moment;
    const found = await readiness().catch(() => MESSAGES.none);
    if (!pressed && status.textContent !== found) status.textContent = found;
  }
}

/** `settled` holds the caching back until Python, which needs the same files first, has started. */
export function mountOffline(settled: Promise<void>): void {
  const root = document.querySelector<HTMLElement>("[data-offline]");
  const refuse = () => {
    if (!root) return;
    find<HTMLButtonElement>(root, "button").disabled = true;
    find(root, '[role="status"]').textContent = MESSAGES.impossible;
  };
  if (!navigator.serviceWorker) {
    refuse();
    return;
  }
  const installing = settled.then(register).then(installed);
  const ended = installing.catch(console.warn);
  const mounted = root && mountButton(root, ended);
  installing.catch((error) => {
    if (FORBIDDEN.includes(error?.name)) mounted?.then(refuse);
  });
}
