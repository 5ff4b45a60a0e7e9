// Pyodide's script gives a JavaScript name to each of some 5,000 C functions, and uses a few
// hundred. Compiling the rest slows every start, so this esbuild plugin leaves them out.
// NumPy is not affected: it links against the WebAssembly itself.
import { readFileSync } from "node:fs";

const DECLARATIONS = /var ([\w$,]{10000,});function assignWasmExports\(wasmExports\)\{([^}]*)\}/;

/** `users` are the other files that may name one of these functions. */
export const trimPyodide = (users) => ({
  name: "trim-pyodide",
  setup(bundler) {
    bundler.onLoad({ filter: /pyodide\.asm\.mjs$/ }, ({ path }) => {
      const [before, names, assignments, after] = readFileSync(path, "utf8").split(DECLARATIONS);
      if (!after) throw new Error("This Pyodide lists its C functions in another way");
      const code = [before, after, ...users.map((user) => readFileSync(user, "utf8"))].join("\n");
      const words = new Set(code.match(/[\w$]+/g));
      const isUsed = (item) => item.split("=").some((name) => words.has(name));
      const declared = `var ${names.split(",").filter(isUsed)};`;
      const assigned = assignments.split(";").filter(isUsed).join(";");
      const contents = `${before}${declared}function assignWasmExports(wasmExports){${assigned}}${after}`;
      return { contents };
    });
  },
});
