/** How the progress, review and teacher pages put records into words. */

import type { Challenge } from "./course";
import type { Records, Saved } from "./saved/records";
import { effort } from "./saved/results";
import { ownCode } from "./saved/writing";

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;
}

let dates: Intl.DateTimeFormat | undefined;

export function formatTime(time: number): string {
  dates ??= new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return dates.format(time);
}

/** Such as "Not solved yet: 3 checks, 1 hint, opened the solution". */
export function describeResult(result: Saved["result"] | undefined): string {
  const { attempts, hints, sawSolution } = effort(result);
  const took = [
    attempts && plural(attempts, "check"),
    hints && plural(hints, "hint"),
    sawSolution && "opened the solution",
  ].filter(Boolean);
  const state = result?.solved ? "✓ Solved" : took.length ? "Not solved yet" : "Not checked";
  return took.length ? `${state}: ${took.join(", ")}` : state;
}

/** Each version of a draft, newest first. One that is only a starter is "". */
export function codeOf(draft: Saved["draft"] | undefined): string[] {
  return draft?.versions.map(({ value }) => ownCode(value)) ?? [];
}

/** The last answer that passed or, failing that, the latest. */
export function lastAnswer(
  { id, kind }: Challenge,
  records: Pick<Records, "result" | "draft">,
): string {
  const result = records.result[id];
  const answer = (result?.passes[0] ?? result?.failed)?.text ?? "";
  // The editor of a choice or an order is scratch space, and their options are saved as Markdown.
  if (kind === "choice" || kind === "order") return answer.replaceAll("`", "");
  return result?.solved ? answer : codeOf(records.draft[id])[0] || answer;
}
