/** Fetch the parts of Python that `paths` names. */

import { siteUrl } from "../dom";
import { paths } from "./paths";
import type { Manifest } from "./protocol";

let manifest: Manifest | undefined;

/** The list of this release's files for Python. */
export async function fetchManifest(cache: RequestCache = "default"): Promise<Manifest> {
  manifest ??= (await (await fetchPart("manifest", cache)).json()) as Manifest;
  return manifest;
}

export async function fetchPart(part: keyof typeof paths, cache: RequestCache): Promise<Response> {
  const response = await fetch(siteUrl(paths[part]), { cache });
  if (!response.ok) throw new Error(`${paths[part]} answered ${response.status}`);
  return response;
}
