/** What Python needs of a browser. `boot.ts` asks too, so this must load in any of them. */

export const BROWSER_TOO_OLD =
  "Python cannot start in this browser. It needs Chrome or Edge 112, Firefox 128, Safari 16.4 or later, with WebAssembly turned on. You can still read the lessons.";

// (module (func (param externref) (try (do) (catch_all)))), as Pyodide uses both.
const REFERENCES_AND_EXCEPTIONS = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0, 3, 2, 1, 0, 10, 8, 1, 6, 0, 6, 64, 25, 11,
  11,
];

/** Where it has shared memory, PyScript takes it that this can grow, and otherwise hangs. */
export function survivesIsolation(): boolean {
  // A page that is not isolated cannot ask shared memory. Every engine added the two together.
  return typeof SharedArrayBuffer === "function"
    ? "grow" in SharedArrayBuffer.prototype
    : "resize" in ArrayBuffer.prototype;
}

function hasModuleWorkers(): boolean {
  let asked = false;
  const options = {
    get type(): WorkerType {
      asked = true;
      throw new Error("No worker is wanted");
    },
  };
  try {
    new Worker("data:,", options);
  } catch {
    // Whether the browser looked at the option is the answer.
  }
  return asked;
}

export function canRunPython(): boolean {
  return (
    typeof WebAssembly === "object" &&
    WebAssembly.validate(new Uint8Array(REFERENCES_AND_EXCEPTIONS)) &&
    hasModuleWorkers() &&
    (typeof SharedArrayBuffer !== "function" || survivesIsolation())
  );
}
