/** What the build has written into every page about its release. */

import { find } from "./dom";

/** A file in Python's file system: `size` bytes at `offset` of a download, fetched on first use. */
export interface Mount {
  path: string;
  url: string;
  offset: number;
  size: number;
}

interface Release {
  /** Where each part of Python is, relative to the site. */
  paths: Record<"wasm" | "stdlib" | "packages" | "manifest" | "interpreter" | "launcher", string>;
  /** What the course puts in the working folder, each with its name as `path`. */
  texts: Mount[];
}

export const { paths, texts }: Release = JSON.parse(
  find<HTMLMetaElement>(document, 'meta[name="slm-runtime"]').content,
);
