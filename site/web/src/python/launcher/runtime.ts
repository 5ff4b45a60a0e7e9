/** Download what Python needs to start, once for the page however often Python restarts. */

import { delay, siteUrl } from "../../dom";
import { canRunPython } from "../../support";
import { fetchManifest, fetchPart } from "../download";
import { paths } from "../paths";
import type { Boot } from "../protocol";
import { afterText } from "./text-first";

/** How long to wait for an answer about the WebAssembly, before using the offline copy. */
const HTTP_CACHE_PATIENCE_MS = 1000;

let retrying = false;

/** A file that was cut short may have been cached that way. */
const unlessRetrying = (cache: RequestCache) => (retrying ? "reload" : cache);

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
  const usual = fetchPart("wasm", unlessRetrying("force-cache"));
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
}

let runtime: Runtime | undefined;

async function loadFiles(): Runtime["files"] {
  const cache = unlessRetrying("default");
  const bytes = async (part: keyof typeof paths) => (await fetchPart(part, cache)).arrayBuffer();
  const [stdlib, packages, manifest] = await Promise.all([
    bytes("stdlib"),
    bytes("packages"),
    fetchManifest(cache),
  ]);
  return { siteRoot: siteUrl(""), stdlib, preloaded: { [paths.packages]: packages }, manifest };
}

export function loadRuntime(): Runtime {
  if (runtime) return runtime;
  const turn = afterText();
  runtime = { wasm: turn.then(loadWasm), files: turn.then(loadFiles) };
  Promise.allSettled([runtime.wasm, runtime.files]); // They may fail before anyone has asked.
  return runtime;
}

/** After a failed start, download everything afresh. */
export function forgetRuntime(): void {
  runtime = undefined;
  retrying = true;
}

if (canRunPython()) loadRuntime();
