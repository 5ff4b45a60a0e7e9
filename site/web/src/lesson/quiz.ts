/** Quizzes: shuffled options, marking with an explanation for each, a score, and another try. */

import { announce, find, findAll, setHidden } from "../dom";
import { saved } from "../saved/browser";
import { bestScore, noteScore } from "../saved/results";

export function shuffleOptions(question: HTMLElement): void {
  const list = find(question, ".options");
  const options = [...list.children];
  while (options.length) list.append(...options.splice(Math.random() * options.length, 1));
}

/** Show or hide the explanation of an option, with its verdict. */
export function explain(choice: HTMLElement, picked: boolean, shown: boolean): void {
  const right = choice.hasAttribute("data-right");
  const mine = right ? "✓ Right." : "✗ Not this one.";
  const other = right ? "✓ The right answer." : "";
  find(choice, "[data-mark]").textContent = picked ? mine : other;
  find(choice, ".why").hidden = !shown;
}

class Question {
  readonly id: string;
  #choices: HTMLElement[];

  constructor(readonly root: HTMLElement) {
    this.id = root.dataset.question ?? "";
    this.#choices = findAll(root, "[data-option]");
    shuffleOptions(root);
    root.addEventListener("change", ({ target }) => {
      this.#save((target as HTMLInputElement).value, false);
    });
  }

  /** The picked option. One that an update has since removed counts as none. */
  get picked(): HTMLElement | undefined {
    const option = saved.load("quiz", this.id)?.option;
    return this.#choices.find((choice) => choice.dataset.option === option);
  }

  get marked(): boolean {
    return Boolean(this.picked && saved.load("quiz", this.id)?.shown);
  }

  get right(): boolean {
    return this.picked?.hasAttribute("data-right") ?? false;
  }

  mark(): void {
    saved.set("mark", this.id, { right: this.right, reviewed: false });
    this.#save(this.picked?.dataset.option ?? "", true);
  }

  clear(): void {
    this.#save("", false);
    shuffleOptions(this.root);
  }

  #save(option: string, shown: boolean): void {
    saved.set("quiz", this.id, { option, shown });
  }

  show(): void {
    const { picked, marked } = this;
    for (const choice of this.#choices) {
      const radio = find<HTMLInputElement>(choice, "input");
      radio.checked = choice === picked;
      radio.disabled = marked;
      explain(choice, choice === picked, marked);
    }
  }
}

function mountQuiz(form: HTMLFormElement): void {
  const week = document.body.dataset.weekId ?? "";
  const questions = findAll(form, "[data-question]").map((q) => new Question(q));
  const submit = find<HTMLButtonElement>(form, '[type="submit"]');
  const retry = find(form, "[data-retry]");
  const score = find(form, "[data-score]");
  const names = (some: Question[]) => some.map(({ id }) => id.slice(week.length + 1));
  const rightOnes = () => questions.filter((question) => question.right);
  const focus = (question?: Question) => question && find(question.root, "input").focus();

  saved.watch(["quiz", "score"], () => {
    for (const question of questions) question.show();
    const finished = questions.every((question) => question.marked);
    const right = finished ? rightOnes().length : -1;
    const best = bestScore(saved.load("score", week), names(questions)) ?? -1;
    const lines = [
      finished && `You got ${right} of ${questions.length} right.`,
      best > right && `Your best is ${best} of ${questions.length}.`,
    ];
    score.textContent = lines.filter(Boolean).join(" ");
    // The focus goes to the score, so that a second press of Enter presses nothing.
    setHidden(submit, finished, score);
    setHidden(retry, !finished, score);
  });
  submit.disabled = false;
  retry.addEventListener("click", () => {
    for (const question of questions) question.clear();
    focus(questions[0]);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const open = questions.filter((question) => !question.picked);
    if (open.length) {
      score.textContent = `${open.length} still to answer.`;
      focus(open[0]);
    } else {
      noteScore(saved, week, names(rightOnes()));
      for (const question of questions) question.mark();
      score.focus();
      retry.scrollIntoView({ block: "nearest" });
    }
    announce(score.textContent ?? "");
  });
}

export function mountQuizzes(): void {
  findAll<HTMLFormElement>(document, "[data-quiz]").forEach(mountQuiz);
}
