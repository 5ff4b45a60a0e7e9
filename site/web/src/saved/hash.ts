/** Names for contents, and for things that have none. A plain http page has no `crypto.subtle`. */

import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";

export const hash = (data: Uint8Array | string) => bytesToHex(sha256(data));

/** A writer for a version that every browser must name alike. */
export const derivedId = (...parts: (string | number)[]) =>
  hash(JSON.stringify(parts)).slice(0, 12);

export const randomId = (bytes: number) =>
  bytesToHex(crypto.getRandomValues(new Uint8Array(bytes)));
