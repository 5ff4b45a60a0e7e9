/** The outline of the course, on the pages that carry it, and how far some records have got. */

import { h, siteUrl } from "./dom";
import type { Records, Saved } from "./saved/format";

export interface Challenge {
  id: string;
  title: string;
  kind: string;
}

export interface Week {
  number: number;
  title: string;
  challenges: Challenge[];
  questions: string[];
}

export function courseWeeks(): Week[] {
  return JSON.parse(document.getElementById("course")?.textContent ?? '{"weeks": []}').weeks;
}

export function challengeLink(week: Week, { id }: Challenge, text: string): HTMLElement {
  return h("a", { href: siteUrl(`week-${week.number}/#${id}`) }, text);
}

export function questionIds(week: Week): string[] {
  return week.questions.map((id) => `week-${week.number}/${id}`);
}

export function needsReview(answer: Saved["quiz"] | undefined): boolean {
  return answer?.right === false && !answer.reviewed;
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
  const marks = questionIds(week).map((id) => records.quiz[id]?.right);
  return {
    complete: records.week[week.number]?.complete ?? false,
    solved: results.filter((result) => result?.passed).length,
    tried: results.filter((result) => result?.attempts).length,
    answered: marks.filter((mark) => typeof mark === "boolean").length,
    right: marks.filter(Boolean).length,
  };
}

/** Add up one figure over several items. True counts as 1. */
export function total<T>(items: T[], figure: (item: T) => number | boolean): number {
  return items.reduce((sum, item) => sum + Number(figure(item)), 0);
}
