/** The class as a spreadsheet. */

import { unparse } from "papaparse";
import { total, type Week } from "../../course";
import type { Saved } from "../../saved/records";
import { effort } from "../../saved/results";
import type { Learner } from "./roster";
import { isStuck } from "./stuck";

/** Papa Parse's own pattern misses leading spaces and the full-width signs. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

/** Where Excel splits at semicolons, one inside a name would start a cell that nothing escapes. */
const withoutSemicolons = (text: string) => text.replace(/[;\p{Cc}]/gu, " ");

/** Local time, in the one form that every spreadsheet reads alike. */
function sortableTime(time: number): string {
  return new Date(time).toLocaleString("sv-SE", { dateStyle: "short", timeStyle: "short" });
}

function outcome(result: Saved["result"] | undefined): string {
  if (result?.solved) {
    return effort(result).sawSolution ? "solved after opening the solution" : "solved";
  }
  return isStuck(result) ? "stuck" : "";
}

/** Scores are plain numbers with their maximum in the heading, since Excel takes 3/9 for a date. */
export function classCsv(weeks: Week[], learners: Learner[]): Blob {
  const challenges = weeks.flatMap((week) => week.challenges);
  const heading = [
    "Learner (results are self-reported)",
    "File",
    "Exported",
    "Remarks",
    `Weeks complete (of ${weeks.length})`,
    `Challenges solved (of ${challenges.length})`,
    `Quiz answers right (of ${total(weeks, (week) => week.questions.length)})`,
    ...weeks.flatMap(({ number, challenges, questions }) => [
      `Week ${number} complete`,
      `Week ${number} challenges (of ${challenges.length})`,
      `Week ${number} quiz (of ${questions.length})`,
    ]),
    ...challenges.map(({ id }) => id),
  ];
  const rows = learners.map(({ name, file, time, remarks, standings, records }) => [
    withoutSemicolons(name),
    withoutSemicolons(file),
    sortableTime(time),
    withoutSemicolons(remarks.join(". ")),
    total(standings, (week) => week.complete),
    total(standings, (week) => week.solved),
    total(standings, (week) => week.best),
    ...standings.flatMap(({ complete, solved, best }) => [
      complete ? "yes" : "no",
      solved,
      best ?? "",
    ]),
    ...challenges.map(({ id }) => outcome(records.result[id])),
  ]);
  const text = unparse([heading, ...rows], { escapeFormulae: FORMULA });
  // Without a byte-order mark, Excel garbles every name that is not ASCII.
  return new Blob(["\uFEFF", text, "\r\n"], { type: "text/csv" });
}
