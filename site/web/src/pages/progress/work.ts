/** All that a learner has written, as text: in challenges, elsewhere, and in parts since removed. */

import { challengeLink, questionIds, total, type Week } from "../../course";
import { h } from "../../dom";
import type { Records } from "../../saved/records";
import { noteText } from "../../saved/writing";
import { codeOf, describeResult, lastAnswer, plural } from "../../wording";

function entry(title: Node | string, state: string, ...texts: string[]): HTMLElement {
  const item = h("li", null, h("p", null, h("span", null, title), " ", h("span", null, state)));
  for (const text of new Set(texts)) if (text.trim()) item.append(h("pre", null, text));
  return item;
}

/** A week's challenges, if the learner has begun any. */
export function weekWork(week: Week, records: Records): HTMLElement[] {
  if (!week.challenges.some(({ id }) => records.result[id] || codeOf(records.draft[id])[0]))
    return [];
  const items = week.challenges.map((challenge) =>
    entry(
      challengeLink(week, challenge, challenge.title),
      describeResult(records.result[challenge.id]),
      lastAnswer(challenge, records),
    ),
  );
  return [h("h3", null, `Week ${week.number}: ${week.title}`), h("ol", null, ...items)];
}

function editorIds({ draft, result, answer }: Records): string[] {
  return Object.keys({ ...draft, ...result, ...answer });
}

/** The present code of an editor, then its earlier versions. */
function versions(id: string, records: Records): string[] {
  return codeOf(records.draft[id]).filter(Boolean);
}

/** Challenges, questions and weeks that the course no longer has. Only a challenge's id has no `/`. */
export function retiredWork(weeks: Week[], records: Records): HTMLElement[] {
  const challenges = new Set(weeks.flatMap((week) => week.challenges.map(({ id }) => id)));
  const items = editorIds(records)
    .filter((id) => !id.includes("/") && !challenges.has(id))
    .map((id) => {
      const result = records.result[id];
      const answers = [...(result?.passes ?? []), result?.failed, records.answer[id]];
      const texts = answers.map((answer) => answer?.text ?? "");
      return entry(id, describeResult(result), ...texts, ...versions(id, records));
    });

  const questions = new Set(weeks.flatMap(questionIds));
  const marks = Object.entries(records.mark)
    .filter(([id]) => !questions.has(id))
    .map(([, { right }]) => right);
  if (marks.length) {
    items.push(entry(plural(marks.length, "quiz question"), `${total(marks, Boolean)} right`));
  }
  for (const [id, { complete }] of Object.entries(records.week)) {
    const present = weeks.some((week) => week.id === id);
    if (complete && !present) items.push(entry(id, "✓ Complete"));
  }
  return items;
}

/** Lesson cells, the playground and notes, whether or not their pages still have them. */
export function otherWork(records: Records): HTMLElement[] {
  const code = editorIds(records)
    .filter((id) => id.includes("/") && versions(id, records).length)
    .map((id) => entry(id, "Code, newest first", ...versions(id, records)));
  const notes = Object.entries(records.note)
    .filter(([, note]) => noteText(note).trim())
    .map(([id, note]) => entry(id, "Note", noteText(note)));
  return [...code, ...notes];
}
