/** Quizzes: shuffled options, marking with an explanation for each, a score, and another try. */

import { announce, find, findAll } from "./dom";
import { load, save, watch } from "./saved/store";

function shuffle(list: HTMLElement): void {
  const options = [...list.children];
  while (options.length) list.append(...options.splice(Math.random() * options.length, 1));
}

class Question {
  readonly id: string;
  #choices: HTMLElement[];

  constructor(readonly root: HTMLElement) {
    this.id = root.dataset.question ?? "";
    this.#choices = findAll(root, "[data-option]");
    shuffle(find(root, ".options"));
    root.addEventListener("change", ({ target }) => {
      this.#save((target as HTMLInputElement).value, false);
    });
  }

  /** The picked option. One that an update has since removed counts as none. */
  get picked(): HTMLElement | undefined {
    const option = load("quiz", this.id)?.option;
    return this.#choices.find((choice) => choice.dataset.option === option);
  }

  get marked(): boolean {
    return Boolean(this.picked && load("quiz", this.id)?.shown);
  }

  get right(): boolean {
    return this.picked?.hasAttribute("data-right") ?? false;
  }

  mark(): void {
    this.#save(this.picked?.dataset.option ?? "", true);
  }

  clear(): void {
    this.#save("", false);
    shuffle(find(this.root, ".options"));
  }

  #save(option: string, shown: boolean): void {
    const right = shown ? this.right : (load("quiz", this.id)?.right ?? null);
    save("quiz", this.id, { option, right, shown });
  }

  show(): void {
    const { picked, marked } = this;
    for (const choice of this.#choices) {
      const radio = find<HTMLInputElement>(choice, "input");
      radio.checked = choice === picked;
      radio.disabled = marked;
      find(choice, ".why").hidden = !marked;
      const right = choice.hasAttribute("data-right");
      const mine = right ? "✓ Right." : "✗ Not this one.";
      const other = right ? "✓ The right answer." : "";
      find(choice, "[data-mark]").textContent = choice === picked ? mine : other;
    }
  }
}

/** Run a quiz on the questions in `form` that are not hidden. */
export function mountQuiz(form: HTMLFormElement): void {
  const questions = findAll(form, "[data-question]:not([hidden])").map((q) => new Question(q));
  const submit = find<HTMLButtonElement>(form, '[type="submit"]');
  const score = find(form, "[data-score]");
  const finished = () => questions.every((question) => question.marked);
  const focus = (question?: Question) => question && find(question.root, "input").focus();

  watch(["quiz"], () => {
    for (const question of questions) question.show();
    const right = questions.filter((question) => question.right).length;
    score.textContent = finished() ? `You got ${right} of ${questions.length} right.` : "";
    submit.textContent = finished() ? "Try again" : "Submit answers";
  });
  submit.disabled = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const open = questions.filter((question) => !question.picked);
    if (finished()) {
      for (const question of questions) question.clear();
      focus(questions[0]);
      return;
    }
    if (open.length) {
      score.textContent = `${open.length} still to answer.`;
      focus(open[0]);
    } else {
      for (const question of questions) question.mark();
      submit.scrollIntoView({ block: "nearest" });
    }
    announce(score.textContent ?? "");
  });
}

export function mountQuizzes(): void {
  for (const form of findAll<HTMLFormElement>(document, '[data-page="week"] [data-quiz]')) {
    mountQuiz(form);
  }
}
