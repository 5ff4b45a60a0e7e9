/** Limits that turn a crash of the tab into an ordinary Python error. */

import type { FileNode, Pyodide } from "./internals";

const MEMORY_BYTES = 1024 * 2 ** 20;
const DISK_BYTES = 256 * 2 ** 20;
const WASM_PAGE = 2 ** 16;
const NO_SPACE = 51;

/** Whether calls can run on a stack of their own (JSPI), which is about twice as deep. */
export const canSuspend = "Suspending" in WebAssembly;
// Found by trial: with much more, recursion through `repr` or a generator overflows the browser.
const STACK_BYTES = canSuspend ? 300_000 : 140_000;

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

/**
 * The browser's call stack runs out, fatally, long before the stack that Python watches. Telling
 * Python that its stack is small makes it raise `RecursionError` first.
 */
export function limitStack({ _module: wasm }: Pyodide): void {
  const start = wasm._emscripten_stack_get_current() - STACK_BYTES;
  wasm._PyUnstable_ThreadState_SetStackProtection(wasm._PyThreadState_Get(), start, STACK_BYTES);
}
