/** Download what Python needs to start, once for the page however often Python restarts. */

import { find, siteUrl } from "../dom";
import type { Boot, Manifest } from "./protocol";

type Part = "wasm" | "stdlib" | "packages" | "manifest" | "interpreter" | "pyscript";

/** Where this release keeps each part, relative to the site. */
export const paths: Record<Part, string> = JSON.parse(
  find<HTMLMetaElement>(document, 'meta[name="slm-runtime"]').content,
);

let retrying = false;

async function get(part: Part): Promise<Response> {
  // A file that was cut short may have been cached that way.
  const response = await fetch(siteUrl(paths[part]), { cache: retrying ? "reload" : "default" });
  if (!response.ok) throw new Error(`${paths[part]} answered ${response.status}`);
  return response;
}

async function compile(response: Response): Promise<WebAssembly.Module> {
  // Streaming is faster, but insists on a media type that not every host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

let manifest: Manifest | undefined;

export async function fetchManifest(): Promise<Manifest> {
  manifest ??= (await (await get("manifest")).json()) as Manifest;
  return manifest;
}

type Runtime = Omit<Boot, "kind" | "signals">;
let runtime: Promise<Runtime> | undefined;

/** Resolves once the page is on screen, or at once in a tab that is not showing. */
function painted(): Promise<unknown> {
  return new Promise((resolve) => {
    if (document.hidden) resolve(null);
    document.addEventListener("visibilitychange", resolve, { once: true });
    requestAnimationFrame(() => setTimeout(resolve));
  });
}

async function fetchRuntime(): Promise<Runtime> {
  // On a slow connection, these megabytes must not get ahead of the lesson's text.
  await painted();
  const bytes = async (part: Part) => (await get(part)).arrayBuffer();
  const [wasm, stdlib, packages, manifest] = await Promise.all([
    get("wasm").then(compile),
    bytes("stdlib"),
    bytes("packages"),
    fetchManifest(),
  ]);
  const preloaded = { [paths.packages]: packages };
  return { siteRoot: siteUrl(""), wasm, stdlib, preloaded, manifest };
}

export function loadRuntime(): Promise<Runtime> {
  runtime ??= fetchRuntime();
  return runtime;
}

/** After a failed start, download everything afresh. */
export function forgetRuntime(): void {
  runtime = undefined;
  retrying = true;
}
