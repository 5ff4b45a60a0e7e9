/** The outline of the course, on the pages that carry it, and how far some records have got. */

import type { Records } from "./saved/format";

export interface Week {
  number: number;
  title: string;
  challenges: { id: string; title: string; kind: string }[];
  questions: string[];
}

export function courseWeeks(): Week[] {
  return JSON.parse(document.getElementById("course")?.textContent ?? '{"weeks": []}').weeks;
}

export interface Standing {
  complete: boolean;
  solved: number;
  tried: number;
  answered: number;
  right: number;
}

export function standing(week: Week, records: Pick<Records, "week" | "result" | "quiz">): Standing {
  const results = week.challenges.map(({ id }) => records.result[id]);
  const marks = week.questions.map((id) => records.quiz[`week-${week.number}/${id}`]?.right);
  return {
    complete: records.week[week.number]?.complete ?? false,
    solved: results.filter((result) => result?.passed).length,
    tried: results.filter((result) => result?.attempts).length,
    answered: marks.filter((mark) => typeof mark === "boolean").length,
    right: marks.filter(Boolean).length,
  };
}
