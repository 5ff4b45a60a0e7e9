// An esbuild plugin that spares Pyodide's script two jobs, each done for some 5,000 C functions at
// every start. It edits generated code, and stops the build if an upgrade has changed that code.
import { readFileSync } from "node:fs";

const NAMES = /var ([\w$,]{10000,});function assignWasmExports\(wasmExports\)\{([^}]*)\}/;

function cut(source, pattern) {
  const parts = source.split(pattern);
  if (parts.length < 2) throw new Error(`Pyodide's script no longer has ${pattern}`);
  return parts;
}

/** Give a JavaScript name only to the few hundred functions that some script uses. */
function dropUnusedNames(source, otherScripts) {
  const [before, names, assignments, after] = cut(source, NAMES);
  const words = new Set([before, after, ...otherScripts].join("\n").match(/[\w$]+/g));
  const isUsed = (item) => item.split("=").some((name) => words.has(name));
  const declared = names.split(",").filter(isUsed).join(",");
  const assigned = assignments.split(";").filter(isUsed).join(";");
  return `${before}var ${declared};function assignWasmExports(wasmExports){${assigned}}${after}`;
}

/** Fill the table that extensions link against only when the first one, NumPy, is loaded. */
function linkLate(source) {
  const loader = "var loadWebAssemblyModule=(binary,flags,libName,localScope,handle)=>{";
  const putOff = cut(source, "updateGOT(origExports);").join("unlinked=origExports;");
  return cut(putOff, loader).join(`var unlinked;${loader}updateGOT(unlinked);unlinked={};`);
}

/** `users` are the other files that may name one of the C functions. */
export const trimPyodide = (users) => ({
  name: "trim-pyodide",
  setup(bundler) {
    const read = (path) => readFileSync(path, "utf8");
    bundler.onLoad({ filter: /pyodide\.asm\.mjs$/ }, ({ path }) => ({
      contents: linkLate(dropUnusedNames(read(path), users.map(read))),
    }));
  },
});
