/** Quizzes: shuffled options, marking with an explanation for each, a score, and another try. */

import { announce, find, findAll } from "./dom";
import { load, save, watch } from "./saved/store";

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
    shuffleOptions(this.root);
  }

  #save(option: string, shown: boolean): void {
    const { right = null, reviewed } = load("quiz", this.id) ?? {};
    const marking = shown ? { right: this.right } : { right, reviewed };
    save("quiz", this.id, { option, shown, ...marking });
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
  const questions = findAll(form, "[data-question]").map((q) => new Question(q));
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
  findAll<HTMLFormElement>(document, "[data-quiz]").forEach(mountQuiz);
}
