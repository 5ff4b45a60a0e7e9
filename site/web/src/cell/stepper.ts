/** Step through: has Python record a run, then opens it for replay under the editor. */

import { announce, button, find, h } from "../dom";
import { python } from "../python/client";
import type { Request, RunEvent } from "../python/protocol";
import type { Cell } from "./cell";
import { Output } from "./output";
import { Replay, type Trace } from "./replay";

const closers = new WeakMap<Cell, () => void>();

/** Clear the way for other code: close the cell's stepper, and stop a run that is still going. */
export function windDown(cell: Cell): void {
  closers.get(cell)?.();
  if (cell.root.dataset.status === "running") find(cell.root, '[data-action="stop"]').click();
}

export async function openStepper(cell: Cell, request: Request): Promise<void> {
  windDown(cell);
  const ofCheck = request.op === "trace_check";
  const title = ofCheck ? "Steps of the failing call" : "Steps of this code";
  const opener = cell.root.querySelector<HTMLElement>("button:focus");
  const recording = new AbortController();
  let replay: Replay | undefined;

  const close = () => {
    recording.abort();
    replay?.pause();
    if (panel.contains(document.activeElement)) {
      (opener?.isConnected ? opener : find(cell.root, '[data-action="step"]')).focus();
    }
    panel.remove();
  };
  const closeButton = button("Close", close);
  const stopButton = button("Stop", close);
  const waiting = h("p", { class: "stepper-waiting" }, "Recording the steps… ", stopButton);
  // Progress bars and input() show here, so the cell's own output or verdict stays as it is.
  const live = new Output(h("div", { class: "output" }), closeButton);
  const header = h("div", { class: "stepper-header" }, h("strong", null, title), closeButton);
  const panel = h("div", { class: "stepper", role: "group", "aria-label": title }, header);
  const mark = cell.createMark(recording.signal);
  mark.onChange = () => panel.toggleAttribute("data-old", mark.change !== undefined);
  mark.track(cell.originOf(request), ofCheck ? "Check" : "Step");
  panel.prepend(mark.element);
  panel.append(waiting, live.element);
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  cell.draft.addEventListener("replace", close, { signal: recording.signal });
  closers.set(cell, close);
  if (ofCheck) cell.output.element.after(panel);
  else find(cell.root, ".cell > .old-mark").before(panel);

  const onEvent = (event: RunEvent) => {
    (event.type === "needs-answers" ? cell.output : live).show(event);
    const field = event.type === "input" && live.element.querySelector("input");
    if (field && document.activeElement === opener) field.focus();
  };
  try {
    const options = { onEvent, signal: recording.signal, answers: cell.output.answers };
    const trace = await python.request<Trace>(request, options);
    if (recording.signal.aborted) return;
    if (trace.status !== "done") throw new Error("Stopped.");
    // The learner may have moved on while Python was busy.
    const focused = document.activeElement;
    const stillHere = focused === opener || focused === document.body || panel.contains(focused);
    replay = new Replay(trace);
    live.element.remove();
    waiting.replaceWith(replay.element);
    replay.start();
    if (stillHere) {
      (trace.steps.length ? replay.next : closeButton).focus({ preventScroll: true });
      panel.scrollIntoView({ block: "nearest" });
    }
  } catch (error) {
    if (recording.signal.aborted) return;
    live.end(false);
    waiting.textContent = (error as Error).message;
    announce(waiting.textContent);
  }
}
