/**
 * Keeps deep recursion from killing Python.
 *
 * Python watches a stack of its own, in WebAssembly's memory. When that runs low it raises
 * `RecursionError`, or puts off freeing an object. But the browser's call stack, which Python cannot
 * see, runs out first, and that is fatal. So Python is told that its stack is small, and the C
 * functions that recurse while using almost none of it are given ballast.
 */

import ballast from "./ballast.wat";
import type { Pyodide } from "./internals";

/** Whether calls can run on a stack of their own (JSPI), which is about twice as deep. */
export const canSuspend = "Suspending" in WebAssembly;

// Found by trial: with much more, recursion through `repr` or a generator overflows the browser.
const STACK_BYTES = canSuspend ? 300_000 : 140_000;
const BALLAST_BYTES = 256;
/** The most that is left to a C function that recurses by itself, where ballast cannot go between. */
const SELF_RECURSION_BYTES = STACK_BYTES / 4;

/** The numbers are those of `PyType_GetSlot`. */
const SLOTS = {
  dealloc: { number: 52, shape: "free" },
  repr: { number: 66, shape: "unary" },
  richcompare: { number: 67, shape: "ternary" },
  call: { number: 50, shape: "ternary" },
} as const;

export class Stack {
  #module = new WebAssembly.Module(ballast);
  #noCeiling = new WebAssembly.Global({ value: "i32", mutable: true }, -1);
  #ceiling = new WebAssembly.Global({ value: "i32", mutable: true }, -1);

  constructor(private readonly wasm: Pyodide["_module"]) {}

  /** Count the stack from here. Each request has a thread state of its own, and needs this. */
  limit(): void {
    const { wasm } = this;
    const end = wasm.___stack_pointer.value - STACK_BYTES;
    wasm._PyUnstable_ThreadState_SetStackProtection(wasm._PyThreadState_Get(), end, STACK_BYTES);
    this.#ceiling.value = (end + SELF_RECURSION_BYTES) & ~15;
  }

  /** Give ballast to one slot of the types at these addresses. */
  weigh(slot: keyof typeof SLOTS, types: Iterable<number>): void {
    const { ___stack_pointer: pointer, wasmTable, _PyType_GetSlot: find } = this.wasm;
    const { number, shape } = SLOTS[slot];
    const ceiling = slot === "call" ? this.#ceiling : this.#noCeiling;
    const stack = { pointer, weight: BALLAST_BYTES, ceiling };
    for (const index of new Set(Array.from(types, (type) => find(type, number)))) {
      const imports = { free() {}, unary() {}, ternary() {}, [shape]: wasmTable.get(index) };
      const { exports } = new WebAssembly.Instance(this.#module, { stack, slot: imports });
      wasmTable.set(index, exports[shape]);
    }
  }
}
