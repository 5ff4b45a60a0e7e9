// An esbuild plugin that cuts Pyodide's script down to what this course can use, since all of it is
// read and run at every start. It edits generated code, and stops the build if an upgrade has
// changed that code.
import { readFileSync } from "node:fs";
import { minify } from "terser";

const C_NAMES = /var ([\w$,]{10000,});function assignWasmExports\(wasmExports\)\{([^}]*)\}/;
const LIBRARY = /var wasmImports=\{([^}]*)\}/;
const PUBLISHED = /(?<=[;}])Module\["([\w$]+)"\]=\1(?=[;}]);?/g;
const SIGNATURE = /(?<=[;}])([\w$]+)\.sig="\w*";/g;
/** Python's WebAssembly takes the addresses of these WebGL functions, and never calls them. */
const WEBGL = /^emscripten_gl/;

const words = (...texts) => new Set(texts.join("\n").match(/[\w$]+/g));

function cut(source, pattern) {
  const parts = source.split(pattern);
  if (parts.length < 2) throw new Error(`Pyodide's script no longer has ${pattern}`);
  return parts;
}

const swap = (source, old, replacement) => cut(source, old).join(replacement);

/** Remove each statement that `pattern` finds, unless the name that it captures is in `kept`. */
const keepOnly = (source, pattern, kept) =>
  source.replace(pattern, (statement, name) => (kept.has(name) ? statement : ""));

/**
 * Emscripten offers extensions a library for graphics, sound, windows and more. Let go of every
 * function that Python itself does not import, which NumPy does not either.
 */
function dropUnusedLibrary(source, wasm, otherScripts) {
  const imports = WebAssembly.Module.imports(wasm);
  const imported = new Set(imports.map(({ name }) => name).filter((name) => !WEBGL.test(name)));
  const [before, entries, after] = cut(source, LIBRARY);
  const offered = entries.split(",").filter((entry) => imported.has(entry.split(":")[0]));
  const rest = cut(before, PUBLISHED).filter((_, index) => index % 2 === 0);
  const properties = `${rest.join("")}${after}`.match(/\.[\w$]+|\["[\w$]+"\]/g);
  let kept = keepOnly(before, PUBLISHED, words(...properties, ...otherScripts));
  kept = keepOnly(kept, SIGNATURE, words(...offered));
  kept = swap(kept, "&&!entry.required", `&&(!entry.required||${WEBGL}.test(symName))`);
  // A direct `eval` could name anything, so nothing could be removed. Only unused code has one.
  return `${swap(kept, /\beval\(/, "(0,eval)(")}var wasmImports={${offered}}${after}`;
}

/** Of some 8,000 C functions, give a JavaScript name only to those that some script uses. */
function dropUnusedNames(source, otherScripts) {
  const [before, names, assignments, after] = cut(source, C_NAMES);
  const used = words(before, after, ...otherScripts);
  const isUsed = (item) => item.split("=").some((name) => used.has(name));
  const declared = names.split(",").filter(isUsed).join(",");
  const assigned = assignments.split(";").filter(isUsed).join(";");
  return `${before}var ${declared};function assignWasmExports(wasmExports){${assigned}}${after}`;
}

/** Start with the C functions that scripts name. Link the rest when NumPy or ctypes needs them. */
function linkLate(source, wasm) {
  const used = words(source);
  const named = WebAssembly.Module.exports(wasm).flatMap(({ name }) =>
    used.has(name) ? name : [],
  );
  const begin = `unlinked=instance.exports;functionsInTableMap=new WeakMap;wasmExports={};
    for(const name of ${JSON.stringify(named)})wasmExports[name]=unlinked[name];`;
  const link = `var unlinked;function link(){if(!unlinked)return;mergeLibSymbols(unlinked,"main");
    updateTableMap(0,wasmTable.length);updateGOT(unlinked);unlinked=null}`;
  let edited = swap(source, "wasmExports=instance.exports;var origExports=wasmExports;", begin);
  edited = swap(edited, "updateGOT(origExports);", "");
  const loader = "var loadWebAssemblyModule=(binary,flags,libName,localScope,handle)=>{";
  const finder = "function __dlsym_js(handle,symbol,symbolIndex){";
  return swap(swap(edited, loader, `${link}${loader}link();`), finder, `${finder}link();`);
}

/** `users` are the other files that may name a part of Pyodide's script. */
export const trimPyodide = (users) => ({
  name: "trim-pyodide",
  setup(bundler) {
    bundler.onLoad({ filter: /pyodide\.asm\.mjs$/ }, async ({ path }) => {
      const [source, ...others] = [path, ...users].map((file) => readFileSync(file, "utf8"));
      const wasm = new WebAssembly.Module(readFileSync(path.replace(/mjs$/, "wasm")));
      const cutDown = dropUnusedNames(dropUnusedLibrary(source, wasm, others), others);
      const edited = linkLate(cutDown, wasm);
      // It is all one function, and esbuild removes unused code only from the top of a module.
      const compress = { defaults: false, unused: true, side_effects: true };
      return { contents: (await minify(edited, { module: true, mangle: false, compress })).code };
    });
  },
});
