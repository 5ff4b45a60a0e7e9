import { beforeEach, describe, expect, test, vi } from "vitest";
import { NO_LINE, type RunEvent, Signal } from "../../src/python/protocol";
import { Host } from "../../src/worker/host";

const stack = vi.hoisted(() => ({ canSuspend: true }));
vi.mock("../../src/worker/stack", () => stack);
vi.useFakeTimers();

const SIGINT = 2;

beforeEach(() => {
  stack.canSuspend = true;
});

/** A host in the middle of a request. `poll` is Python looking for an interrupt. */
function running({ isolated = false, answers = [] as string[] } = {}) {
  const signals = new Int32Array(new SharedArrayBuffer(64));
  signals[Signal.lineLength] = NO_LINE;
  const batches: RunEvent[][] = [];
  const host = new Host(
    (message) => message.kind === "events" && batches.push(message.events),
    isolated ? signals.buffer : null,
  );
  host.begin(answers);
  host.arm(true);
  const buffer = host.interruptBuffer();
  const stop = () => (isolated ? Atomics.store(signals, Signal.stop, 1) : host.stop());
  return { host, signals, batches, stop, poll: () => buffer[0] };
}

/** Use up the events that are sent one by one. */
function flooding() {
  const run = running();
  for (let line = 0; line < 20; line++) run.host.write(".", "stdout");
  expect(run.batches.splice(0)).toHaveLength(20);
  return run;
}

const text = (text: string, stream = "stdout") => ({ type: "text", text, stream });

test.each([
  [true, true, "blocking"],
  [false, true, "suspending"],
  [false, false, "never"],
])("isolated: %s, can suspend: %s, waits: %s", (isolated, canSuspend, waits) => {
  stack.canSuspend = canSuspend;
  expect(running({ isolated }).host.waits).toBe(waits);
});

test("a flood of output is joined by stream, and sent while Python is still busy", () => {
  const { host, batches, poll } = flooding();
  host.write("a", "stdout");
  host.write("b", "stdout");
  host.write("c", "stderr");
  host.emit('{"type": "view", "view": "d"}');
  poll();
  expect(batches).toEqual([]);
  vi.advanceTimersByTime(50);
  expect(poll()).toBe(0);
  expect(batches).toEqual([[text("ab"), text("c", "stderr"), { type: "view", view: "d" }]]);
});

test("a prompt is sent before Python waits", () => {
  const { host, batches } = flooding();
  host.write("Name?", "stdout");
  host.emitNow({ type: "input" });
  expect(batches).toEqual([[text("Name?"), { type: "input" }]]);
  host.write("Sleeping", "stdout");
  host.pause(0);
  expect(batches.slice(1)).toEqual([[text("Sleeping")]]);
});

test("the next run's first output is not held back", () => {
  const { host, batches } = flooding();
  host.begin([]);
  host.write("a", "stdout");
  expect(batches).toEqual([[text("a")]]);
});

describe.each([false, true])("isolated: %s", (isolated) => {
  test("Stop interrupts once, and only inside a request", () => {
    const { host, stop, poll } = running({ isolated });
    host.arm(false);
    stop();
    expect(poll()).toBe(0);
    host.arm(true);
    expect([poll(), poll()]).toEqual([SIGINT, 0]);
  });

  test("Stop during a pause is held for the run that paused", () => {
    const { host, stop, poll } = running({ isolated });
    host.pause(0);
    stop();
    expect([poll(), host.resume()]).toEqual([0, true]);
  });

  test("a Stop from before a run counts only in shared memory, which the page clears", () => {
    const { host, stop, poll } = running({ isolated });
    stop();
    poll();
    host.begin([]);
    expect(poll()).toBe(isolated ? SIGINT : 0);
  });
});

test("an alarm rings on time, and again until it is cleared", () => {
  const { host, poll } = running();
  const after = (ms: number) => vi.advanceTimersByTime(ms) && poll();
  host.alarm(2);
  expect([after(1999), host.alarmRang()]).toEqual([0, false]);
  expect([after(1), after(1), after(100)]).toEqual([SIGINT, 0, SIGINT]);
  host.alarm(0);
  expect([after(1000), host.alarmRang()]).toEqual([0, true]);
  host.alarm(1);
  expect(host.alarmRang()).toBe(false);
});

test("a suspended pause lasts as long as was asked", async () => {
  const woke = vi.fn();
  running().host.pause(0.5)?.then(woke);
  await vi.advanceTimersByTimeAsync(499);
  expect(woke).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(woke).toHaveBeenCalled();
});

test("lines come in order, and are not left for the next run", () => {
  const { host } = running({ answers: ["given"] });
  for (const line of ["typed", "unused"]) host.receive(line);
  expect([host.takeLine(), host.takeLine()]).toEqual(["given", "typed"]);
  host.begin([]);
  expect(host.takeLine()).toBeUndefined();
});

test.each(["", "é🐋"])("the line %j comes through shared memory once", (line) => {
  const { host, signals } = running({ isolated: true });
  const points = Array.from(line, (character) => character.codePointAt(0) ?? 0);
  signals.set(points, Signal.line);
  signals[Signal.lineLength] = points.length;
  expect([host.takeLine(), host.takeLine()]).toEqual([line, undefined]);
});
