// Bundles the page's scripts and styles into the folder named on the command line. Files in its
// assets/ are named by their content; entries.json says which is which.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import loadWabt from "wabt";

const folder = process.argv[2];
const root = fileURLToPath(new URL("..", import.meta.url));
const common = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  metafile: true,
  logLevel: "error",
  target: ["chrome110", "firefox115", "safari16.4"],
  outdir: join(folder, "assets"),
  entryNames: "[name]-[hash]",
  define: { "process.env.NODE_ENV": '"production"' },
};
const assemble = async ({ path }) => ({
  contents: (await loadWabt()).parseWat(path, readFileSync(path, "utf8")).toBinary({}).buffer,
  loader: "binary",
});
const source = (path) => JSON.stringify(join(root, "src", path));
// esbuild makes a chunk for each mix of features that share some code. So each feature is made to
// import main.ts, and then all that a page needs at once is in one chunk.
function shareMain(bundler) {
  bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
    kind === "dynamic-import"
      ? { namespace: "feature", path: relative(join(root, "src"), join(resolveDir, path)) }
      : null,
  );
  bundler.onLoad({ filter: /./, namespace: "feature" }, ({ path }) => ({
    contents: `import ${source("main")}; export * from ${source(path)};`,
    resolveDir: root,
  }));
}
function skipPlugins(bundler) {
  // PyScript's plugins that are turned off are never fetched. It loads "error" regardless.
  bundler.onResolve({ filter: /./ }, ({ kind, path }) =>
    kind === "dynamic-import" && !path.startsWith("./error-") ? { external: true } : null,
  );
}
const page = { splitting: true, plugins: [{ name: "share-main", setup: shareMain }] };
const launcher = { plugins: [{ name: "skip-plugins", setup: skipPlugins }] };
const worker = {
  external: ["node:*", "ws"],
  plugins: [{ name: "wat", setup: (bundler) => bundler.onLoad({ filter: /\.wat$/ }, assemble) }],
};

mkdirSync(folder, { recursive: true });
const results = await Promise.all(
  [
    { entryPoints: ["src/main.ts"], format: "esm", ...page },
    { entryPoints: { launcher: "src/python/launcher/index.ts" }, format: "esm", ...launcher },
    { entryPoints: ["src/worker/interpreter.ts"], format: "esm", ...worker },
    { entryPoints: ["styles/main.css"] },
    { entryPoints: ["src/boot.ts"], target: "es2015" },
    { entryPoints: ["src/offline/service-worker.ts"], outdir: folder, entryNames: "sw" },
  ].map((options) => build({ ...common, ...options })),
);

const outputs = Object.assign({}, ...results.map(({ metafile }) => metafile.outputs));
const withImports = (path) => [
  `assets/${basename(path)}`,
  ...outputs[path].imports
    .filter(({ kind, external }) => kind === "import-statement" && !external)
    .flatMap((imported) => withImports(imported.path)),
];
const entries = Object.entries(outputs)
  .filter(([, { entryPoint }]) => entryPoint)
  .map(([path, { entryPoint }]) => [entryPoint, [...new Set(withImports(path))]]);
writeFileSync(join(folder, "entries.json"), JSON.stringify(Object.fromEntries(entries)));
