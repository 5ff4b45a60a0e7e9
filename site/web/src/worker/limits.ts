/** Limits that turn a crash of the tab into an ordinary Python error. */

import type { FileNode, Pyodide } from "./internals";

const MEMORY_BYTES = 1024 * 2 ** 20;
const DISK_BYTES = 256 * 2 ** 20;
const WASM_PAGE = 2 ** 16;
const NO_SPACE = 51;

/** Refuse to grow, which Python reports as a `MemoryError`. */
export function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  Object.defineProperty(WebAssembly.Memory.prototype, "grow", {
    writable: false,
    configurable: false,
    value(this: WebAssembly.Memory, pages: number) {
      if (this.buffer.byteLength + pages * WASM_PAGE > MEMORY_BYTES) {
        throw new RangeError("Python's memory is full");
      }
      return grow.call(this, pages);
    },
  });
}

/** Files live in memory too, outside Python's own. */
export function limitDisk({ FS }: Pyodide): void {
  const { MEMFS } = FS.filesystems;
  const expand = MEMFS.expandFileStorage;
  const large = new Set<FileNode>();
  MEMFS.expandFileStorage = (node, size) => {
    if (size > 2 ** 18) {
      large.add(node);
      let total = size;
      for (const other of large) {
        if (other.parent.contents[other.name] !== other) large.delete(other);
        else if (other !== node) total += other.usedBytes;
      }
      if (total > DISK_BYTES) throw new FS.ErrnoError(NO_SPACE);
    }
    expand(node, size);
  };
}
