/** The challenges where most got stuck, with each learner's last code on request. */

import { type Challenge, challengeLink, type Week } from "../../course";
import { h } from "../../dom";
import type { Saved } from "../../saved/records";
import { effort } from "../../saved/results";
import { describeResult, lastAnswer } from "../../wording";
import { type Learner, label } from "./roster";

const MAX_SHOWN_CHARACTERS = 20_000;

/** Checked an answer or asked for help, and has not passed. */
export function isStuck(result: Saved["result"] | undefined): boolean {
  const { attempts, hints, sawSolution } = effort(result);
  return !result?.solved && (attempts + hints > 0 || sawSolution);
}

function attempt(learner: Learner, challenge: Challenge): HTMLElement {
  const who = learner.namesake ? `${learner.name} (${learner.file})` : label(learner);
  const state = describeResult(learner.records.result[challenge.id]);
  const code = lastAnswer(challenge, learner.records);
  const cut = code.length > MAX_SHOWN_CHARACTERS ? "\n… (cut here)" : "";
  return h(
    "li",
    null,
    h("p", null, h("bdi", null, who), " ", h("span", null, state)),
    code && h("pre", null, code.slice(0, MAX_SHOWN_CHARACTERS), cut),
  );
}

function tally(week: Week, challenge: Challenge, learners: Learner[]) {
  const resultOf = ({ records }: Learner) => records.result[challenge.id];
  const stuck = learners.filter((learner) => isStuck(resultOf(learner)));
  const solved = learners.filter((learner) => resultOf(learner)?.solved);
  const helped = solved.filter((learner) => effort(resultOf(learner)).sawSolution);
  return { week, challenge, stuck, helped, tried: stuck.length + solved.length };
}

function item({ week, challenge, stuck, helped, tried }: ReturnType<typeof tally>): HTMLElement {
  const also = helped.length ? `; ${helped.length} solved it after opening the solution` : "";
  const summary = h(
    "summary",
    null,
    `Week ${week.number}: ${challenge.title} `,
    h("span", { class: "particulars" }, `${stuck.length} of ${tried} stuck${also}`),
  );
  const details = h("details", null, summary);
  const fill = () => {
    const attempts = [...stuck, ...helped].map((learner) => attempt(learner, challenge));
    details.append(
      h("p", null, challengeLink(week, challenge, "Open the challenge")),
      h("ul", { class: "work" }, ...attempts),
    );
  };
  details.addEventListener("toggle", fill, { once: true });
  return h("li", null, details);
}

export function stuckItems(weeks: Week[], learners: Learner[]): HTMLElement[] {
  return weeks
    .flatMap((week) => week.challenges.map((challenge) => tally(week, challenge, learners)))
    .filter(({ stuck, helped }) => stuck.length + helped.length)
    .sort((a, b) => b.stuck.length - a.stuck.length || b.helped.length - a.helped.length)
    .map(item);
}
