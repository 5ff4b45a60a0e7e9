/** What checks and quizzes write, and what their records mean. */

import { type Effort, type Result, type Saved, UNTRIED } from "./records";
import type { Store } from "./store";
import { after } from "./versions";

function note(store: Store, id: string, change: (known: Result, time: number) => object): void {
  const known = store.load("result", id) ?? UNTRIED;
  const times = [known.sawSolution, known.failed?.time, known.passes[0]?.time];
  const time = after(
    store.writer,
    times.map((each) => each ?? 0),
  );
  store.save("result", id, { ...known, ...change(known, time) });
}

export function noteCheck(store: Store, id: string, text: string, passed: boolean): void {
  note(store, id, ({ solved, hints, attempts: before }, time) => {
    // Experimenting after a pass costs nothing.
    if (solved) return passed ? { passes: [{ text, time }] } : {};
    const attempts = before + 1;
    return passed
      ? { attempts, solved: { attempts, hints, time }, passes: [{ text, time }] }
      : { attempts, failed: { text, time } };
  });
}

export function noteHint(store: Store, id: string): void {
  note(store, id, ({ hints }) => ({ hints: hints + 1 }));
}

export function noteSolution(store: Store, id: string): void {
  note(store, id, ({ solved }, time) => (solved ? {} : { sawSolution: time }));
}

/** What a challenge took up to its first pass, or has taken so far. */
export function effort(result: Result = UNTRIED): Effort & { sawSolution: boolean } {
  const { attempts, hints } = result.solved ?? result;
  const sawSolution = (result.sawSolution ?? Infinity) < (result.solved?.time ?? Infinity);
  return { attempts, hints, sawSolution };
}

/** Note a try at the quiz of `week`, in which these questions were right. */
export function noteScore(store: Store, week: string, right: string[]): void {
  store.save("score", week, [[...right].sort().join(" ")]);
}

/** The best try, counting the questions that the quiz has today. Null if it was never taken. */
export function bestScore(tries: Saved["score"] | undefined, questions: string[]): number | null {
  const right = (ids: string) => ids.split(" ").filter((id) => questions.includes(id)).length;
  return tries ? tries.reduce((best, ids) => Math.max(best, right(ids)), 0) : null;
}
