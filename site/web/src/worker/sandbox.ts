/** Take from the worker everything that reaches the network, storage or other threads. */

const KEPT = new Set(
  `AbortController AbortSignal AggregateError Array ArrayBuffer Atomics BigInt BigInt64Array
  BigUint64Array Blob Boolean DOMException DataView Date Error EvalError Event EventTarget
  FinalizationRegistry Float16Array Float32Array Float64Array Function Infinity Int16Array
  Int32Array Int8Array Intl Iterator JSON Map Math MessageChannel NaN Number Object Promise Proxy
  RangeError ReferenceError Reflect RegExp Set SharedArrayBuffer String Symbol SyntaxError
  TextDecoder TextEncoder TypeError URIError URL Uint16Array Uint32Array Uint8Array
  Uint8ClampedArray WeakMap WeakRef WeakSet WebAssembly clearTimeout console constructor crypto
  decodeURIComponent encodeURIComponent eval globalThis isFinite isNaN parseFloat parseInt
  performance queueMicrotask self setTimeout undefined`.split(/\s+/),
);

/** An allow list, so that what browsers add in future is withheld too. */
export function removeGlobals(): void {
  const last = EventTarget.prototype;
  for (let scope = globalThis; scope !== last; scope = Object.getPrototypeOf(scope)) {
    for (const name of Object.getOwnPropertyNames(scope)) {
      if (!KEPT.has(name)) Reflect.deleteProperty(scope, name);
    }
  }
}

/**
 * PyScript will not start without opening a package cache that this course never uses. Giving it
 * an empty one lets Python run where storage is refused, and leaves nothing in the browser.
 */
export function replaceIndexedDB(): void {
  const succeed = (result: unknown) => {
    const request = { onsuccess(_event: unknown) {} };
    queueMicrotask(() => request.onsuccess({ target: { result } }));
    return request;
  };
  const store = { getAllKeys: () => succeed([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  const value = { open: () => succeed(database) };
  Object.defineProperty(globalThis, "indexedDB", { value, configurable: true });
}
