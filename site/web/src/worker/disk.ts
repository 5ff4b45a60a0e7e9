/** Python's files: the course's own, the books, the learner's, and NumPy. */

import { type Boot, HOME, type OwnPart, type RunEvent, UPLOAD_PATH } from "../python/protocol";
import type { Mount } from "../release";
import { fillLazily, nameOf, type Source, WorkingFolder } from "./folder";
import type { Pyodide } from "./internals";

const NETWORK_UNREACHABLE = 40;

// Kept before the sandbox takes them away.
const { fetch: fetchFile, XMLHttpRequest: Request } = globalThis;
const reader = new FileReaderSync();

const fromBlob = (blob: Blob) => ({ size: blob.size, read: () => reader.readAsArrayBuffer(blob) });

export class Disk {
  #downloads: Record<string, ArrayBuffer>;
  #texts = new Map<string, Source>();
  readonly folder: WorkingFolder;
  /** Whether a download has failed during this job. */
  cutOff = false;

  constructor(
    private readonly pyodide: Pyodide,
    private readonly boot: Boot,
    private readonly emit: (event: RunEvent) => void,
  ) {
    this.#downloads = boot.preloaded;
    const { mounts } = boot.manifest;
    for (const folder of new Set(mounts.map(({ path }) => path.replace(/\/[^/]*$/, "")))) {
      pyodide.FS.mkdirTree(folder);
    }
    for (const mount of mounts) {
      const source = this.#sourceOf(mount);
      if (mount.path.startsWith(HOME)) this.#texts.set(mount.path.slice(HOME.length + 1), source);
      else fillLazily(pyodide.FS.create(mount.path, 0o666), source);
    }
    this.folder = new WorkingFolder(pyodide.FS);
  }

  receive(downloads: Boot["preloaded"]): void {
    this.#downloads = { ...downloads, ...this.#downloads };
  }

  /** Bring the working folder up to date before a job. */
  prepare(files: OwnPart[], upload: Blob | undefined): void {
    const { FS } = this.pyodide;
    this.cutOff = false;
    const wanted = new Map(this.#texts);
    for (const { path, hash, blob } of files) {
      if (!this.#texts.has(nameOf(path))) wanted.set(path, { key: hash, ...fromBlob(blob) });
    }
    this.folder.restore(wanted);
    if (FS.analyzePath(UPLOAD_PATH).exists) FS.unlink(UPLOAD_PATH);
    if (upload) fillLazily(FS.create(UPLOAD_PATH, 0o666), fromBlob(upload));
  }

  /** Importing NumPy would fetch it anyway, but with no progress bar and no way to stop. */
  async preloadNumPy(signal: AbortSignal): Promise<void> {
    const { url, size } = this.boot.manifest.numpy;
    if (this.#downloads[url]) return;
    const report = (done: number) =>
      this.emit({ type: "progress", label: "Loading NumPy", done, total: size + 1 });
    report(0);
    const response = await fetchFile(this.boot.siteRoot + url, { signal }).catch(() => null);
    const failure = "NumPy could not be downloaded. Check your connection and run it again";
    if (!response?.ok || !response.body) throw new Error(failure);
    const wheel = new Uint8Array(size);
    const chunks = response.body.getReader();
    let done = 0;
    while (true) {
      const { value } = await chunks.read();
      if (!value) break;
      wheel.set(value, done);
      done += value.length;
      report(done);
    }
    if (done < size) throw new Error(failure);
    this.#downloads[url] = wheel.buffer;
    this.pyodide.runPython("__import__('numpy')");
    report(size + 1);
  }

  #sourceOf({ path, url, offset, size }: Mount): Source {
    if ((this.#downloads[url]?.byteLength ?? Infinity) < offset + size) {
      throw new Error(`${url} is cut short`);
    }
    const read = () => {
      this.#downloads[url] ??= this.#download(url, path, offset + size);
      return this.#downloads[url].slice(offset, offset + size);
    };
    return { key: url, size, read };
  }

  /** Python's `read` cannot await, so this request blocks the worker (never the page). */
  #download(url: string, path: string, atLeast: number): ArrayBuffer {
    const label = path.startsWith(HOME) ? `Downloading ${path.slice(HOME.length + 1)}` : "Loading";
    this.emit({ type: "progress", label, done: 0, total: 1 });
    const request = new Request();
    try {
      request.open("GET", this.boot.siteRoot + url, false);
      request.responseType = "arraybuffer";
      request.send();
    } catch {
      // The status is 0, and is reported below.
    }
    this.emit({ type: "progress", label, done: 1, total: 1 });
    if (request.status === 200 && request.response.byteLength >= atLeast) return request.response;
    this.cutOff = true;
    throw new this.pyodide.FS.ErrnoError(NETWORK_UNREACHABLE);
  }
}
