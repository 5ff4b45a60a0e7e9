/** Python's files: the course's own, the books, the learner's, and NumPy. */

import {
  type Boot,
  type Mount,
  type OwnFile,
  type RunEvent,
  UPLOAD_PATH,
} from "../python/protocol";
import type { Pyodide } from "./internals";

const HOME = "/home/pyodide";
const NETWORK_UNREACHABLE = 40;

// Kept before the sandbox takes them away.
const { fetch: fetchFile, XMLHttpRequest: Request } = globalThis;
const reader = new FileReaderSync();

export class Disk {
  #downloads: Record<string, ArrayBuffer>;
  #ownTimes = new Map<string, number>();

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
    for (const mount of mounts) this.#mount(mount);
  }

  /** Bring the working folder up to date before a job. */
  prepare(files: OwnFile[], upload: Blob | undefined): void {
    for (const mount of this.boot.manifest.mounts) {
      if (mount.path.startsWith(HOME) && !this.#exists(mount.path)) this.#mount(mount);
    }
    const times = new Map(files.map((file) => [`${HOME}/${file.name}`, file.time]));
    for (const [path, time] of this.#ownTimes) {
      if (times.get(path) !== time) this.#remove(path);
    }
    for (const { name, blob } of files) {
      const path = `${HOME}/${name}`;
      if (!this.#ownTimes.has(path) || !this.#exists(path)) this.#mountBlob(path, blob);
    }
    this.#ownTimes = times;
    if (upload) this.#mountBlob(UPLOAD_PATH, upload);
    else this.#remove(UPLOAD_PATH);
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

  #exists(path: string): boolean {
    return this.pyodide.FS.analyzePath(path).exists;
  }

  #remove(path: string): void {
    if (this.#exists(path)) this.pyodide.FS.unlink(path);
  }

  #mount({ path, url, offset, size }: Mount): void {
    if ((this.#downloads[url]?.byteLength ?? Infinity) < offset + size) {
      throw new Error(`${url} is cut short`);
    }
    this.#createLazily(path, size, () => {
      this.#downloads[url] ??= this.#download(url, path, offset + size);
      return this.#downloads[url].slice(offset, offset + size);
    });
  }

  #mountBlob(path: string, blob: Blob): void {
    this.#remove(path);
    this.#createLazily(path, blob.size, () => reader.readAsArrayBuffer(blob));
  }

  /** Make a file that is listed at once, but whose bytes are fetched when first read. */
  #createLazily(path: string, size: number, read: () => ArrayBuffer): void {
    const node = this.pyodide.FS.create(path, 0o666);
    let contents: Uint8Array | null | undefined;
    node.usedBytes = size;
    Object.defineProperty(node, "contents", {
      get() {
        if (contents === undefined) contents = new Uint8Array(read());
        return contents;
      },
      set(value) {
        contents = value;
      },
    });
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
    throw new this.pyodide.FS.ErrnoError(NETWORK_UNREACHABLE);
  }
}
