/** The outline of the course, on the pages that carry it, and how far some records have got. */

import { h, siteUrl } from "./dom";
import { saved } from "./saved/browser";
import type { Records, Saved } from "./saved/records";
import { bestScore } from "./saved/results";

export interface Challenge {
  id: string;
  title: string;
  kind: string;
}

export interface Week {
  id: string;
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
  return week.questions.map((id) => `${week.id}/${id}`);
}

export const isComplete = (week: string) => saved.load("week", week)?.complete ?? false;

export function needsReview(mark: Saved["mark"] | undefined): boolean {
  return mark?.right === false && !mark.reviewed;
}

export interface Standing {
  complete: boolean;
  solved: number;
  tried: number;
  /** The best score in its quiz, or null if that has not been taken. */
  best: number | null;
}

export function standing(
  week: Week,
  records: Pick<Records, "week" | "result" | "score">,
): Standing {
  const results = week.challenges.map(({ id }) => records.result[id]);
  return {
    complete: records.week[week.id]?.complete ?? false,
    solved: results.filter((result) => result?.solved).length,
    tried: results.filter((result) => result?.attempts).length,
    best: bestScore(records.score[week.id], week.questions),
  };
}

/** Add up one figure over several items. True counts as 1. */
export function total<T>(items: T[], figure: (item: T) => number | boolean | null): number {
  return items.reduce((sum, item) => sum + Number(figure(item)), 0);
}
