/** The page's one Python: a queue of requests, Stop, and a new interpreter when one is lost. */

import { button, delay, notify } from "../dom";
import { ownFiles } from "../saved/files";
import { Process, PythonError } from "./process";
import type { Request, RunEvent } from "./protocol";

export { PythonError };

export interface Options {
  onEvent?(event: RunEvent): void;
  /** Called when Python, having started and finished all earlier requests, takes this one. */
  onStart?(): void;
  /** Aborting is Stop. A request that had not begun is then rejected with the signal's reason. */
  signal?: AbortSignal;
  /** Seconds after which Python is restarted, for code that ignores its time limit. */
  timeout?: number;
  /** Lines for `input()`, where it cannot wait for the learner. */
  answers?: string[];
  /** Put at `UPLOAD_PATH` for this request. */
  upload?: Blob;
}

/** How long Stop waits for an interrupt to work. Without shared memory only a waiting run hears it. */
const GRACE_MS = { interruptible: 750, other: 400 };

/** What Python does while the learner reads, each after a pause in milliseconds. */
const WARM_UPS = [
  // A Run that is already waiting goes first.
  { op: "warm", pause: 20 },
  // By now the browser has optimised what ran so far. No Stop reaches this, so it has a limit.
  { op: "rehearse", pause: 1000, timeout: 10 },
];

function unlessAborted<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    promise.then(resolve, reject);
  });
}

class Python {
  /** Whether an interpreter is up. */
  ready = false;
  #process?: Process;
  #lastOp = "";
  #queue: Promise<unknown> = Promise.resolve();
  #restartListeners: (() => void)[] = [];

  /** Set Python going. Resolves once the worker can carry on starting without the page. */
  launch(): Promise<void> {
    return this.#running().launched;
  }

  /** Start ahead of need. Resolves when that has worked or failed. */
  async start(): Promise<void> {
    try {
      await this.#running().ready;
      this.#warmUp().catch(console.warn);
    } catch (error) {
      const retry = button("Try again", () => {
        retry.closest(".page-notice")?.remove();
        this.start();
      });
      notify("python", (error as PythonError).message, retry);
    }
  }

  async #warmUp(): Promise<void> {
    const process = this.#process;
    for (const { op, pause, timeout } of WARM_UPS) {
      await delay(pause);
      if (process?.alive) await this.request({ op }, { timeout });
    }
  }

  onRestart(listener: () => void): void {
    this.#restartListeners.push(listener);
  }

  answer(line: string): void {
    this.#process?.answer(line);
  }

  async request<T>(request: Request, options: Options = {}): Promise<T> {
    const turn = this.#queue;
    let finish = () => {};
    const finished = new Promise<void>((resolve) => {
      finish = resolve;
    });
    this.#queue = turn.then(() => finished);
    try {
      await unlessAborted(turn, options.signal);
      return JSON.parse(await this.#perform(request, options));
    } finally {
      finish();
    }
  }

  #running(): Process {
    if (this.#process?.alive) return this.#process;
    const process = new Process((error) => {
      this.ready = false;
      if (error.reason === "start") return;
      for (const listener of this.#restartListeners) listener();
      // A Python that died of warming up would only do so again, for ever.
      if (!WARM_UPS.some(({ op }) => op === this.#lastOp)) this.start();
    });
    process.ready.then(
      () => {
        this.ready = true;
        document.querySelector('[data-notice="python"]')?.remove();
      },
      () => {},
    );
    this.#process = process;
    return process;
  }

  async #perform(request: Request, options: Options): Promise<string> {
    const { signal, timeout, answers = [], upload } = options;
    const process = this.#running();
    const [files] = await unlessAborted(Promise.all([ownFiles(), process.ready]), signal);
    this.#lastOp = request.op;
    const timers: number[] = [];
    const killAfter = (ms: number, reason: PythonError["reason"]) =>
      timers.push(setTimeout(() => process.kill(new PythonError(reason)), ms));
    const stop = () => {
      process.interrupt();
      killAfter(process.interruptible ? GRACE_MS.interruptible : GRACE_MS.other, "stopped");
    };
    signal?.addEventListener("abort", stop);
    try {
      return await process.run(
        { kind: "job", request: JSON.stringify(request), files, answers, upload },
        {
          onEvent: (event) => options.onEvent?.(event),
          onStart() {
            if (timeout) killAfter(timeout * 1000, "timeout");
            options.onStart?.();
          },
        },
      );
    } finally {
      signal?.removeEventListener("abort", stop);
      for (const timer of timers) clearTimeout(timer);
    }
  }
}

export const python = new Python();
