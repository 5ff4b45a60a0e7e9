/** Download what Python needs to start, once for the page however often Python restarts. */

import { delay, siteUrl } from "../dom";
import { paths } from "./paths";
import type { Boot, Manifest } from "./protocol";
import { afterText } from "./text-first";

type Part = keyof typeof paths;

/** How long to wait for an answer about the WebAssembly, before using the offline copy. */
const HTTP_CACHE_PATIENCE_MS = 1000;

let retrying = false;

async function get(part: Part, cache: RequestCache = "default"): Promise<Response> {
  // A file that was cut short may have been cached that way.
  const response = await fetch(siteUrl(paths[part]), { cache: retrying ? "reload" : cache });
  if (!response.ok) throw new Error(`${paths[part]} answered ${response.status}`);
  return response;
}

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
  const usual = get("wasm", "force-cache");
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

let manifest: Manifest | undefined;

export async function fetchManifest(): Promise<Manifest> {
  manifest ??= (await (await get("manifest")).json()) as Manifest;
  return manifest;
}

interface Runtime {
  files: Promise<Omit<Boot, "kind" | "signals">>;
  wasm: Promise<WebAssembly.Module>;
}

let runtime: Runtime | undefined;

async function loadFiles(): Runtime["files"] {
  const bytes = async (part: Part) => (await get(part)).arrayBuffer();
  const [stdlib, packages, manifest] = await Promise.all([
    bytes("stdlib"),
    bytes("packages"),
    fetchManifest(),
  ]);
  return { siteRoot: siteUrl(""), stdlib, preloaded: { [paths.packages]: packages }, manifest };
}

export function loadRuntime(): Runtime {
  if (runtime) return runtime;
  const turn = afterText();
  runtime = { wasm: turn.then(loadWasm), files: turn.then(loadFiles) };
  return runtime;
}

/** After a failed start, download everything afresh. */
export function forgetRuntime(): void {
  runtime = undefined;
  retrying = true;
}
