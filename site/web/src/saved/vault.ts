/** Files in IndexedDB: the folder under one key, and the bytes of each part under its hash. */

import { createStore, del, get, promisifyRequest, values } from "idb-keyval";
import { type Files, hashesIn, oldFile, type Vault } from "./files";
import { entriesOf, type Folder } from "./folder";
import { derivedId } from "./hash";
import { hasSeen, NO_VERSIONS } from "./versions";

const FOLDER = "folder";

/** Where storage is switched off, opening it throws or rejects, and nothing was stored. */
async function orElse<T>(read: () => Promise<T>, nothing: T): Promise<T> {
  try {
    return await read();
  } catch {
    return nothing;
  }
}

async function readAll(store: IDBObjectStore): Promise<{ folder: Folder; held: string[] }> {
  const requests = [store.get(FOLDER), store.getAllKeys()];
  const [folder = new Map(), keys] = await Promise.all(requests.map(promisifyRequest));
  return { folder, held: (keys as string[]).filter((key) => key !== FOLDER) };
}

export function openVault(course: string): Vault {
  const database = createStore(`slm-course/2/${course}`, "files");
  return {
    read: () => orElse(() => database("readonly", readAll), { folder: new Map(), held: [] }),
    // Bytes and not Blobs, which WebKit's private windows refuse to store.
    bytes: (hash) => orElse(() => get(hash, database), undefined),
    update: async (edit, contents) =>
      database("readwrite", async (store) => {
        const { folder, held } = await readAll(store);
        const edited = edit(folder);
        const needed = hashesIn(entriesOf(edited));
        for (const hash of held) if (!needed.delete(hash)) store.delete(hash);
        for (const hash of needed) if (contents.has(hash)) store.put(contents.get(hash), hash);
        store.put(edited, FOLDER);
        await promisifyRequest(store.transaction);
      }),
  };
}

const format1 = createStore("slm-course", "files-1");

/** Merge in each file of format 1 that is new. The originals stay, for tabs that still use them. */
export async function adoptFormat1(files: Files): Promise<void> {
  const old = await orElse(() => values<{ name: string; time: number; text: string }>(format1), []);
  if (!old.length) return;
  const { folder } = await files.read();
  for (const { name, time, text } of old) {
    const by = derivedId(name, time);
    if (!hasSeen(folder.get(name) ?? NO_VERSIONS, { by, time })) {
      await files.merge(oldFile(name, text, time, by));
    }
  }
}

/** A file that is deleted for good must not live on in format 1. */
export async function forgetFormat1(name: string, bytes: Uint8Array | undefined): Promise<void> {
  const old = await orElse(() => get<{ text: string }>(name, format1), undefined);
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (old?.text === text) await del(name, format1);
}
