/** Download the files of a release into Cache Storage, refusing any that is not of that release. */

export interface ReleaseFile {
  url: string;
  size: number;
  /** The SHA-256 of the file, in hex. */
  revision: string;
  /** Whether it ends by naming its revision, so that a host may add to it, as many do to pages. */
  stamped: boolean;
  /** Which cache it belongs in, and under what address. */
  cacheName: string;
  key: string;
}

export interface Release<File = ReleaseFile> {
  precache: File[];
  /** The books and NumPy. */
  large: File[];
}

/** How long a host may send nothing before it is given up on. */
export const SILENCE_MS = 15_000;

export async function findKept({ key, cacheName }: ReleaseFile): Promise<Response | undefined> {
  return caches.match(key, { cacheName });
}

export async function notKept(files: ReleaseFile[]): Promise<ReleaseFile[]> {
  const kept = await Promise.all(files.map(findKept));
  return files.filter((_, index) => !kept[index]);
}

async function isGenuine({ revision, stamped }: ReleaseFile, body: Blob): Promise<boolean> {
  if (stamped) return (await body.text()).includes(revision);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("") === revision;
}

/** Store `body` if it really is `file`, and say whether it was. */
export async function store(file: ReleaseFile, body: Blob, sent: Headers): Promise<boolean> {
  if (!(await isGenuine(file, body))) return false;
  const headers = new Headers(sent);
  // These describe one transfer. With Vary, a later request would not match the copy.
  for (const name of ["Vary", "Content-Encoding", "Content-Length"]) headers.delete(name);
  await (await caches.open(file.cacheName)).put(file.key, new Response(body, { headers }));
  return true;
}

/** Download and store `file`, or reject. `onProgress` is given the bytes that have come so far. */
export async function keep(
  file: ReleaseFile,
  cache: RequestCache,
  onProgress?: (bytes: number) => void,
): Promise<void> {
  const silence = new AbortController();
  const wait = () => setTimeout(() => silence.abort(), SILENCE_MS);
  let timer = wait();
  let bytes = 0;
  const watch = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      clearTimeout(timer);
      timer = wait();
      bytes += chunk.length;
      onProgress?.(bytes);
      output.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(file.url, { cache, signal: silence.signal });
    const body = await new Response(response.body?.pipeThrough(watch)).blob();
    if (response.ok && (await store(file, body, response.headers))) return;
  } finally {
    clearTimeout(timer);
  }
  // The browser's own cache may hold a copy that was cut short.
  if (cache === "default") return keep(file, "reload", onProgress);
  throw new Error(`The host did not send this release's ${file.url}`);
}
