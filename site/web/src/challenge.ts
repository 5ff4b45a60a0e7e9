/** Check, hints and the solution of each challenge. */

import { mountChoice, mountOrder } from "./answers";
import { type Cell, cellOf } from "./cell";
import { button, find, findAll, h } from "./dom";
import type { Verdict } from "./python/protocol";
import type { Saved } from "./saved/format";
import { load, save, watch } from "./saved/store";
import { render } from "./view";

/** The grader gives up well before this. Only code that cannot be interrupted gets here. */
const CHECK_TIMEOUT_SECONDS = 10;
const UNTRIED = { passed: false, attempts: 0, hints: 0, sawSolution: false, answer: "" };

function resultOf(id: string): Omit<Saved["result"], "time"> {
  return load("result", id) ?? UNTRIED;
}

function update(id: string, change: Partial<Saved["result"]>): void {
  save("result", id, { ...resultOf(id), ...change, time: Date.now() });
}

function record(id: string, answer: string, passed: boolean): void {
  const { attempts, passed: before } = resultOf(id);
  // Experimenting after a pass costs nothing, and leaves the passing answer in place.
  if (before && !passed) return;
  update(id, { passed, answer, attempts: before ? attempts : attempts + 1 });
}

function check(cell: Cell, id: string, answer: string): void {
  if (!answer && cell.root.dataset.kind === "choice") {
    cell.say("Pick an answer first.", "failed");
    find(cell.root, "[data-answer] input").focus();
    return;
  }
  // The starter tells the worker whether this challenge needs NumPy.
  const request = { op: "check", challenge: id, answer, starter: cell.draft.starter };
  cell.perform<Verdict>(request, { timeout: CHECK_TIMEOUT_SECONDS }, (verdict) => {
    if (verdict.status === "stopped") return "Stopped.";
    record(id, answer, verdict.status === "passed");
    cell.output.append(render(verdict.view ?? ""));
    if (verdict.traceable) {
      const step = () => cell.step({ ...request, op: "trace_check" });
      cell.output.append(h("p", null, button("Step through this call", step)));
    }
    return verdict.summary ?? "";
  });
}

function mountChallenge(root: HTMLElement): void {
  const { challenge: id = "", kind } = root.dataset;
  const cell = cellOf(root);
  const options = root.querySelector<HTMLElement>("[data-answer]");
  const mountOptions = kind === "order" ? mountOrder : mountChoice;
  const readAnswer = options ? mountOptions(id, options, () => cell.review()) : () => cell.code;
  cell.readAnswer = readAnswer;
  cell.on("check", () => check(cell, id, readAnswer()));
  if (kind === "choice" && cell.draft.starter) {
    cell.objection = () => (readAnswer() ? undefined : "Pick your prediction first, then run it.");
  }

  const hints = findAll(root, "[data-hint]");
  const hintButton = cell.on("hint", () => {
    const shown = resultOf(id).hints;
    update(id, { hints: shown + 1 });
    hints[shown]?.focus();
  });
  const solution = find<HTMLDetailsElement>(root, "[data-solution]");
  solution.addEventListener("toggle", () => {
    if (solution.open && !resultOf(id).passed) update(id, { sawSolution: true });
  });

  watch(["result"], () => {
    const { passed, hints: shown } = resultOf(id);
    root.toggleAttribute("data-solved", passed);
    find(root, "[data-badge]").textContent = passed ? "✓ Solved" : "";
    find(root, "[data-explanation]").hidden = !passed;
    for (const [index, hint] of hints.entries()) hint.hidden = index >= shown;
    hintButton.hidden = shown >= hints.length;
    hintButton.textContent = shown ? "Show another hint" : "Show a hint";
  });
  const { passed, answer } = resultOf(id);
  if (passed && answer === readAnswer()) cell.recallPass();
}

export function mountChallenges(): void {
  for (const root of findAll(document, "[data-challenge]")) mountChallenge(root);
}
