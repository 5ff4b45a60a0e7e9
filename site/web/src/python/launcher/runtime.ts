/** Download what Python needs to start, once for the page however often Python restarts. */

import { delay, siteUrl } from "../../dom";
import { paths } from "../../release";
import { canRunPython } from "../../support";
import type { Boot, Manifest } from "../protocol";
import { afterText } from "./text-first";

/** How long to wait for an answer about the WebAssembly, before using the offline copy. */
const HTTP_CACHE_PATIENCE_MS = 1000;

/** A file that was cut short may have been cached that way. */
let retrying = false;

async function fetchPart(path: string, cache: RequestCache = "default"): Promise<Response> {
  const response = await fetch(siteUrl(path), { cache: retrying ? "reload" : cache });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response;
}

const fetchBytes = async (path: string) => (await fetchPart(path)).arrayBuffer();

async function compile(response: Response): Promise<WebAssembly.Module> {
  // Streaming is faster, but insists on a media type that not every host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/**
 * The HTTP cache comes first, because only there does the browser keep the compiled code too.
 * The file is named by its content, so there is no need to ask the host whether it has changed.
 */
async function loadWasm(): Promise<WebAssembly.Module> {
  const usual = fetchPart(paths.wasm, "force-cache");
  const kept = async () =>
    navigator.serviceWorker?.controller ? caches.match(siteUrl(paths.wasm)) : undefined;
  try {
    const prompt = await Promise.race([usual, delay(HTTP_CACHE_PATIENCE_MS)]);
    return await compile(prompt ?? (await kept()) ?? (await usual));
  } catch (error) {
    const copy = await kept();
    if (!copy) throw error;
    return compile(copy);
  }
}

interface Runtime {
  files: Promise<Omit<Boot, "kind" | "signals">>;
  wasm: Promise<WebAssembly.Module>;
  /** The rest of the course's Python. Whatever is missing here, the worker fetches on first use. */
  later(): Promise<Boot["preloaded"]>;
}

let runtime: Runtime | undefined;

async function loadFiles(): Runtime["files"] {
  const [stdlib, packages, manifest] = await Promise.all([
    fetchBytes(paths.stdlib),
    fetchBytes(paths.packages),
    fetchPart(paths.manifest).then((response): Promise<Manifest> => response.json()),
  ]);
  return { siteRoot: siteUrl(""), stdlib, preloaded: { [paths.packages]: packages }, manifest };
}

async function loadLater({ later }: Manifest): ReturnType<Runtime["later"]> {
  const downloads: Boot["preloaded"] = {};
  const load = async ({ url, size }: Manifest["later"][number]) => {
    const bytes = await fetchBytes(url);
    if (bytes.byteLength === size) downloads[url] = bytes;
  };
  await Promise.allSettled(later.map(load));
  return downloads;
}

export function loadRuntime(): Runtime {
  if (runtime) return runtime;
  const turn = afterText();
  const [wasm, files] = [turn.then(loadWasm), turn.then(loadFiles)];
  let loading: ReturnType<Runtime["later"]> | undefined;
  const later = () => {
    loading ??= files.then(({ manifest }) => loadLater(manifest));
    return loading;
  };
  Promise.allSettled([wasm, files]); // They may fail before anyone has asked.
  runtime = { wasm, files, later };
  return runtime;
}

/** After a failed start, download everything afresh. */
export function forgetRuntime(): void {
  runtime = undefined;
  retrying = true;
}

if (canRunPython()) loadRuntime();
