/** How the progress, review and teacher pages put records into words. */

import type { Challenge } from "./course";
import type { Records, Saved } from "./saved/format";

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;
}

const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function formatTime(time: number): string {
  return dates.format(time);
}

/** Such as "Not solved yet: 3 checks, 1 hint, opened the solution". */
export function describeResult(result: Saved["result"] | undefined): string {
  const effort = [
    result?.attempts && plural(result.attempts, "check"),
    result?.hints && plural(result.hints, "hint"),
    result?.sawSolution && "opened the solution",
  ].filter(Boolean);
  const state = result?.passed ? "✓ Solved" : effort.length ? "Not solved yet" : "Not checked";
  return effort.length ? `${state}: ${effort.join(", ")}` : state;
}

/** A draft's code, unless it is still the starter. */
export function ownCode(draft: Saved["draft"] | undefined): string {
  return draft && draft.code !== draft.starter ? draft.code : "";
}

/** The answer that passed or, failing that, the latest. */
export function lastAnswer(
  { id, kind }: Challenge,
  records: Pick<Records, "result" | "draft">,
): string {
  const { passed, answer = "" } = records.result[id] ?? {};
  // The editor of a choice or an order is scratch space, and their options are saved as Markdown.
  if (kind === "choice" || kind === "order") return answer.replaceAll("`", "");
  return passed ? answer : ownCode(records.draft[id]) || answer;
}
