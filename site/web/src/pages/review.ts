/** Missed quiz questions, asked again. A week's own quiz keeps the picks and score that it had. */

import { needsReview, total } from "../course";
import { announce, find, findAll, h } from "../dom";
import { explain, shuffleOptions } from "../lesson/quiz";
import { saved } from "../saved/browser";
import { plural } from "../wording";

function ask(question: HTMLElement): HTMLFormElement {
  const id = question.dataset.question ?? "";
  const choices = findAll(question, "[data-option]");
  const verdict = h("p", { tabindex: -1 });
  const check = h("button", { class: "primary" }, "Check");
  const form = h("form", null, question, h("div", { class: "quiz-actions" }, check, verdict));
  shuffleOptions(question);

  form.addEventListener("change", () => {
    for (const choice of choices) explain(choice, false, false);
    verdict.textContent = "";
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const picked = choices.find((choice) => choice.querySelector(":checked"));
    if (!picked) {
      verdict.textContent = "Pick an answer first.";
      announce(verdict.textContent);
      find(question, "input").focus();
    } else if (picked.hasAttribute("data-right")) {
      for (const choice of choices) {
        explain(choice, choice === picked, true);
        find<HTMLInputElement>(choice, "input").disabled = true;
      }
      verdict.textContent = "✓ Right. This question is off your list.";
      verdict.focus();
      check.remove();
      form.toggleAttribute("data-done");
      saved.set("mark", id, { right: false, reviewed: true });
    } else {
      // The other explanations would give the answer away.
      explain(picked, true, true);
      verdict.textContent = "Try another answer.";
      announce(`${find(picked, ".why").textContent} ${verdict.textContent}`);
    }
  });
  return form;
}

/** Return a function that shows a week's missed questions, and counts them. */
function mountWeek(section: HTMLElement): () => number {
  const questions = findAll(find<HTMLTemplateElement>(section, "template").content, ".question");
  const slots = questions.map(() => section.appendChild(h("div")));
  return () => {
    const missed = questions.map(({ dataset }) =>
      needsReview(saved.load("mark", dataset.question ?? "")),
    );
    for (const [index, slot] of slots.entries()) {
      // One that was just answered stays for this visit, so that its explanations can be read.
      const done = slot.querySelector("[data-done]");
      if (!missed[index] && !done) slot.replaceChildren();
      else if (missed[index] && (done || !slot.hasChildNodes())) {
        slot.replaceChildren(ask(document.importNode(questions[index] as HTMLElement, true)));
      }
    }
    section.hidden = !slots.some((slot) => slot.hasChildNodes());
    return missed.filter(Boolean).length;
  };
}

export function mount(): void {
  const root = find(document, "[data-review]");
  const weeks = findAll(root, "section").map(mountWeek);
  saved.watch(["mark"], () => {
    const left = total(weeks, (show) => show());
    const begun = Object.keys(saved.loadAll("mark")).length > 0;
    find(root, "[data-left]").textContent = left
      ? `${plural(left, "question")} to review.`
      : "Nothing to review.";
    find(root, '[data-empty="new"]').hidden = begun;
    find(root, '[data-empty="clear"]').hidden = !begun || left > 0;
  });
}
