/** An editor with its buttons and output: a lesson's cell, or the inside of a challenge. */

import { announce, button, find, findAll, h, setHidden } from "./dom";
import { Draft } from "./draft";
import { Output } from "./output";
import { type Options, PythonError, python } from "./python/client";
import type { Reply, Request, RunRequest } from "./python/protocol";

/** A run that is over sooner than this never shows that it was running. */
const PATIENCE_MS = 150;

const cells = new Map<Element, Cell>();

export class Cell {
  readonly draft: Draft;
  readonly output: Output;
  /** Set by the editor. */
  markLine: (line: number | null) => void = () => {};
  /** Set by a challenge whose code must not run yet, to say why. */
  objection: () => string | undefined = () => undefined;
  /** Set by a challenge: what Check would send now. */
  readAnswer: () => string = () => this.code;
  #challenge: string | null;
  #runButton: HTMLButtonElement;
  #stopButton: HTMLButtonElement;
  #activity: HTMLElement;
  #running?: { stop: AbortController; finished: Promise<unknown> };
  #latest = 0;
  #slid = false;

  constructor(readonly root: HTMLElement) {
    this.#challenge = root.dataset.challenge ?? null;
    this.draft = new Draft(this.#challenge ?? root.dataset.cell ?? "", root);
    this.#runButton = this.on("run", () => this.run());
    this.#stopButton = this.on("stop", () => this.#running?.stop.abort());
    this.on("step", () => this.step({ ...this.runRequest(), op: "trace" }));
    this.#activity = find(root, "[data-activity]");
    this.output = new Output(find(root, "[data-output]"), this.#runButton);
    this.output.onSlide = () => this.#slide();
  }

  get code(): string {
    return this.draft.code;
  }

  replace(code: string): void {
    this.draft.replace(code);
  }

  on(action: string, listener: () => unknown): HTMLButtonElement {
    const element = find<HTMLButtonElement>(this.root, `[data-action="${action}"]`);
    element.addEventListener("click", listener);
    element.disabled = false;
    return element;
  }

  runRequest(): RunRequest {
    const all = [...cells.values()];
    const before = (this.#challenge ? [] : all.slice(0, all.indexOf(this)))
      .filter(({ root }) => root.matches("[data-cell]:not([data-alone])"))
      .map(({ draft: { id, code }, output }) => ({ id, code, sliders: output.sliders }));
    const { id, code } = this.draft;
    const sliders = this.output.sliders;
    return { op: "run", id, code, before, sliders, challenge: this.#challenge };
  }

  /** Show a line in place of a result. */
  say(text: string, status = "done"): void {
    this.output.begin();
    this.output.notice(text);
    this.root.dataset.status = status;
    announce(text);
  }

  /** Note that the present answer passed on an earlier visit. */
  recallPass(): void {
    this.root.dataset.status = "passed";
  }

  /** Call when something that a result comes from may have changed. */
  review(): void {}

  async run(): Promise<void> {
    const objection = this.objection();
    if (objection) return this.say(objection);
    await this.perform<Reply>(this.runRequest(), {}, ({ status }) => {
      if (status === "done" && !this.output.element.hasChildNodes()) {
        this.output.notice("Done. Nothing was printed.");
      }
      return this.output.element.textContent ?? "";
    });
  }

  async step(request: Request): Promise<void> {
    const objection = this.objection();
    if (objection) return this.say(objection);
    await (await import("./stepper")).openStepper(this, request);
  }

  /**
   * Send a request and show its events here, stopping whatever this cell was doing. `finish` adds
   * anything that the reply calls for, and returns what a screen reader should say.
   */
  async perform<T extends Reply>(
    request: Request,
    options: Options,
    finish: (reply: T) => string,
  ): Promise<void> {
    const ticket = ++this.#latest;
    this.root.dataset.status = "running";
    if (this.#running) {
      this.#running.stop.abort();
      await this.#running.finished;
      if (ticket !== this.#latest) return;
    }
    const stop = new AbortController();
    const finished = this.#execute(request, { ...options, signal: stop.signal }, finish);
    this.#running = { stop, finished };
    const status = await finished;
    this.#running = undefined;
    if (ticket !== this.#latest) return;
    this.root.dataset.status = status;
    if (this.#slid) this.#slide();
  }

  async #execute<T extends Reply>(
    request: Request,
    options: Options,
    finish: (reply: T) => string,
  ): Promise<string> {
    const { output, code } = this;
    const unhappy = request.op === "check" ? "failed" : "error";
    const idle = this.#showBusy();
    this.markLine(null);
    try {
      const reply = await python.request<T>(request, {
        ...options,
        answers: output.answers,
        onStart: idle.onStart,
        onEvent: (event) => output.show(event),
      });
      output.end(reply.status === "done");
      if (reply.status === "stopped") output.notice("Stopped.");
      announce(finish(reply));
      if (code === this.code) this.#pointAtFault(reply);
      return reply.status === "stopped" ? unhappy : reply.status;
    } catch (error) {
      output.end(false);
      this.#explain(error, () => this.perform(request, options, finish));
      return unhappy;
    } finally {
      idle.restore();
    }
  }

  #showBusy(): { onStart(): void; restore(): void } {
    let doing = python.ready ? "Waiting for other code to finish…" : "Starting Python…";
    let shown = false;
    const timer = setTimeout(() => {
      shown = true;
      this.#activity.textContent = doing;
      if (!this.output.element.querySelector(".slider")) this.output.clear();
    }, PATIENCE_MS);
    this.output.begin();
    this.#stopButton.hidden = false;
    return {
      onStart: () => {
        doing = "Running…";
        if (shown) this.#activity.textContent = doing;
      },
      restore: () => {
        clearTimeout(timer);
        this.#activity.textContent = "";
        setHidden(this.#stopButton, true, this.#runButton);
      },
    };
  }

  #pointAtFault({ line, fix }: Reply): void {
    this.markLine(line ?? null);
    if (typeof fix !== "string") return;
    const repair = () => {
      this.replace(fix);
      this.#runButton.focus();
      this.say("Fixed. Try it again.");
    };
    this.output.append(h("p", null, button("Fix it for me", repair)));
  }

  #explain(error: unknown, retry: () => void): void {
    const stopped = error instanceof DOMException && error.name === "AbortError";
    const message = stopped ? "Stopped." : (error as Error).message;
    if (stopped || (error instanceof PythonError && error.reason === "stopped")) {
      this.output.notice(message);
    } else {
      const canRetry = error instanceof PythonError && ["start", "failed"].includes(error.reason);
      const again = canRetry && button("Try again", retry);
      this.output.append(h("div", { class: "error" }, h("p", null, message), again));
    }
    announce(message);
  }

  /** Follow a slider as fast as Python can, skipping the positions passed on the way. */
  #slide(): void {
    this.#slid = this.#running !== undefined;
    if (!this.#slid) this.run();
  }
}

export function cellOf(element: Element): Cell {
  const cell = cells.get(element);
  if (!cell) throw new Error("That element is not a cell");
  return cell;
}

export function allCells(): Cell[] {
  return [...cells.values()];
}

export function mountCells(): void {
  for (const root of findAll(document, "[data-cell], [data-challenge]")) {
    cells.set(root, new Cell(root));
  }
}
