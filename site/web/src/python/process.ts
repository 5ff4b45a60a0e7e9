/** One running Python, from its start until it is killed or dies. */

import { siteUrl } from "../dom";
import { paths } from "../release";
import { BROWSER_TOO_OLD, canRunPython } from "../support";
import type * as Launcher from "./launcher";
import {
  type FromWorker,
  type Job,
  MAX_LINE,
  NO_LINE,
  type RunEvent,
  Signal,
  type ToWorker,
} from "./protocol";

const MESSAGES = {
  start: "Python could not start. Check your connection, then try again.",
  failed: "Python could not finish that.",
  stopped:
    "Stopped. Python had to be restarted, so its variables are gone. Earlier cells will run again when they are needed.",
  timeout:
    "Your code ran for too long and would not stop, so Python was restarted. Look for a loop that never ends.",
  died: "That crashed Python, so it was restarted. Your code is safe, and earlier cells will run again when they are needed.",
};

/** Python itself failed, as opposed to the code that it ran. The message is for the learner. */
export class PythonError extends Error {
  constructor(
    readonly reason: keyof typeof MESSAGES,
    detail = "",
  ) {
    super(detail ? `${MESSAGES[reason]} (${detail.slice(0, 200)})` : MESSAGES[reason]);
    if (reason === "start" && !canRunPython()) this.message = BROWSER_TOO_OLD;
  }
}

/** Withdraw every function that PyScript offered the worker, before any learner code runs. */
function closeBridge(worker: Launcher.XWorker): void {
  for (const name of Object.keys(worker.sync)) {
    // The worker still calls one as it collects garbage, so each is left doing nothing.
    delete worker.sync[name];
    worker.sync[name] = () => undefined;
  }
}

export interface Listener {
  onStart(): void;
  onEvent(event: RunEvent): void;
}

export class Process {
  readonly ready: Promise<void>;
  /** Once it is ready: resolves when it has been given what a first Run does not need. */
  complete = Promise.resolve();
  alive = true;
  #launcher?: typeof Launcher;
  #worker?: Launcher.XWorker;
  #port?: MessagePort;
  #listener?: Listener;
  #settle?: { resolve(reply: string): void; reject(error: PythonError): void };
  // Some engines report isolation without having shared memory, so ask for the thing itself.
  #signals =
    typeof SharedArrayBuffer === "function"
      ? new Int32Array(new SharedArrayBuffer(4 * (Signal.line + MAX_LINE)))
      : null;

  constructor(private readonly onDeath: (error: PythonError) => void) {
    this.ready = new Promise((resolve, reject) => {
      this.#settle = { resolve: () => resolve(), reject };
      this.#start().then(resolve, (error) => this.#failToStart(String(error?.message ?? error)));
    });
    this.ready.then(() => {
      this.#settle = undefined;
    }, console.warn);
  }

  async #start(): Promise<void> {
    if (!canRunPython()) throw new Error(BROWSER_TOO_OLD);
    const launcher: typeof Launcher = await import(siteUrl(paths.launcher));
    this.#launcher = launcher;
    const { files, wasm, later } = launcher.loadRuntime();
    const booting = Promise.all([files, this.#connect(launcher)]).then(([files, worker]) => {
      this.#send({ kind: "boot", ...files, signals: this.#signals?.buffer ?? null });
      return worker;
    });
    const [module, worker] = await Promise.all([wasm, booting]);
    this.#send({ kind: "wasm", module });
    await worker.ready;
    closeBridge(worker);
    this.complete = later().then((downloads) => this.#send({ kind: "downloads", downloads }));
  }

  /** Start the worker and wait for the private port that it sends. */
  async #connect({ launch }: typeof Launcher): Promise<Launcher.XWorker> {
    const { worker, port } = await launch();
    this.#worker = worker;
    if (!this.alive) worker.terminate();
    this.#port = await port;
    this.#port.onmessage = ({ data }) => this.#receive(data);
    return worker;
  }

  #failToStart(detail: string): void {
    this.#launcher?.forgetRuntime();
    this.kill(new PythonError("start", detail));
  }

  #send(message: ToWorker): void {
    this.#port?.postMessage(message);
  }

  #receive(message: FromWorker): void {
    if (message.kind === "started") this.#listener?.onStart();
    if (message.kind === "reply") this.#settle?.resolve(message.reply);
    if (message.kind === "failed") this.#settle?.reject(new PythonError("failed", message.message));
    if (message.kind === "events") {
      for (const event of message.events) this.#listener?.onEvent(event);
    }
    if (message.kind === "fatal") {
      if (this.#listener) this.kill(new PythonError("died", message.message));
      else this.#failToStart(message.message);
    }
  }

  /** Whether Stop can reach code that is busy computing. */
  get interruptible(): boolean {
    return this.#signals !== null;
  }

  run(job: Job, listener: Listener): Promise<string> {
    // A Stop or a line that came too late for the last job must not hit this one.
    this.#signals?.set([0, NO_LINE]);
    this.#listener = listener;
    this.#send(job);
    return new Promise((resolve, reject) => {
      this.#settle = { resolve, reject };
    });
  }

  interrupt(): void {
    if (this.#signals) Atomics.store(this.#signals, Signal.stop, 1);
    this.#send({ kind: "stop" });
  }

  /** Answer a waiting `input()`. */
  answer(text: string): void {
    if (this.#signals) {
      const points = Array.from(text, (character) => character.codePointAt(0) ?? 0);
      this.#signals.set(points.slice(0, MAX_LINE), Signal.line);
      Atomics.store(this.#signals, Signal.lineLength, Math.min(points.length, MAX_LINE));
    } else {
      this.#send({ kind: "line", text });
    }
  }

  kill(error: PythonError): void {
    if (!this.alive) return;
    this.alive = false;
    this.#port?.close();
    this.#worker?.terminate();
    this.#settle?.reject(error);
    this.onDeath(error);
  }
}
