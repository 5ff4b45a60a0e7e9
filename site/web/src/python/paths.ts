import { find } from "../dom";

type Paths = Record<
  "wasm" | "stdlib" | "packages" | "manifest" | "interpreter" | "launcher",
  string
>;

/** Where this release keeps each part of Python, relative to the site. */
export const paths: Paths = JSON.parse(
  find<HTMLMetaElement>(document, 'meta[name="slm-runtime"]').content,
);
