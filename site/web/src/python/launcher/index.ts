/**
 * Downloads Python, and has PyScript start workers that run `slm_runner`. This is bundled with
 * PyScript into one file, so that neither waits for the page's other scripts.
 */

import "./config";
import { hooks } from "@pyscript/core/js";
import { h } from "../../dom";
import { canRunPython } from "../../support";
import { afterText } from "./text-first";

export { forgetRuntime, loadRuntime } from "./runtime";

const PROGRAM = "from slm_runner.browser.worker import serve; serve()";

export interface XWorker extends Worker {
  ready: Promise<unknown>;
  /** The page's functions that the worker may call, the bridge to the DOM among them. */
  sync: Record<string, unknown>;
}

export interface Launch {
  worker: XWorker;
  /** The private port that the worker sends once its script has loaded. */
  port: Promise<MessagePort>;
}

let onWorker: (worker: XWorker) => void;
hooks.main.onWorker.add((_: unknown, worker: XWorker) => onWorker(worker));

async function spawn(): Promise<Launch> {
  const script = h("script", { type: "py", worker: true, async: "false" }, PROGRAM);
  const worker = await new Promise<XWorker>((resolve) => {
    onWorker = resolve;
    document.head.append(script);
  });
  // If the worker finds its script in the page, it stops several times to send it events.
  script.remove();
  const port = new Promise<MessagePort>((resolve, reject) => {
    worker.addEventListener("message", ({ ports }) => ports[0] && resolve(ports[0]));
    worker.ready.catch(reject);
  });
  port.catch(() => {}); // It may fail before anyone has asked for this worker.
  return { worker, port };
}

const unclaimed = canRunPython() ? [afterText().then(spawn)] : [];

export const launch = () => unclaimed.pop() ?? spawn();
