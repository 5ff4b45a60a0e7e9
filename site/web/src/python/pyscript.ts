/** Have PyScript start a worker that runs `slm_runner`. */

import { h, siteUrl } from "../dom";
import { paths } from "./runtime";

export interface XWorker extends Worker {
  ready: Promise<unknown>;
  /** The page's functions that the worker may call, the bridge to the DOM among them. */
  sync: Record<string, unknown>;
}

const PLUGINS = ["codemirror", "deprecations-manager", "donkey", "error"];
const UNUSED = [...PLUGINS, "py-editor", "py-game", "py-terminal"].map((name) => `!${name}`);
const PROGRAM = "from slm_runner.browser import serve; serve()";

let onWorker: (worker: XWorker) => void;
let loaded = false;

async function loadPyScript(): Promise<void> {
  if (!document.querySelector("py-config")) {
    const config = { interpreter: siteUrl(paths.interpreter), plugins: UNUSED };
    // MicroPython's settings would otherwise ask for every plugin, though it is never started.
    for (const tag of ["py-config", "mpy-config"]) {
      document.head.appendChild(document.createElement(tag)).textContent = JSON.stringify(config);
    }
  }
  const { hooks } = await import(siteUrl(paths.pyscript));
  hooks.main.onWorker.add((_: unknown, worker: XWorker) => onWorker(worker));
  loaded = true;
}

export async function spawn(): Promise<XWorker> {
  if (!loaded) await loadPyScript();
  const script = h("script", { type: "py", worker: true, async: "false" }, PROGRAM);
  const worker = await new Promise<XWorker>((resolve) => {
    onWorker = resolve;
    document.head.append(script);
  });
  const remove = () => script.remove();
  worker.ready.then(remove, remove);
  return worker;
}

/** Withdraw every function that PyScript offered the worker, before any learner code runs. */
export function closeBridge(worker: XWorker): void {
  for (const name of Object.keys(worker.sync)) {
    // The worker still calls one as it collects garbage, so each is left doing nothing.
    delete worker.sync[name];
    worker.sync[name] = () => undefined;
  }
}
