/** The lab's instruments, on the lab page or in a lesson. None asks Python anything until opened. */

import { findAll } from "../../dom";
import { offerCorpora } from "./corpora";
import { Guess } from "./guess";
import { Inspector } from "./inspector";
import { Tokenizer } from "./tokenizer";

const KINDS = { inspector: Inspector, tokenizer: Tokenizer, guess: Guess };

export async function mount(): Promise<void> {
  const instruments = findAll<HTMLFormElement>(document, "[data-instrument]").map(
    (form) => new KINDS[form.dataset.instrument as keyof typeof KINDS](form),
  );
  const wanted = instruments.find(({ form }) => `#${form.dataset.instrument}` === location.hash);
  const first = document.body.dataset.page === "lab" ? (wanted ?? instruments[0]) : undefined;
  first?.open();
  await offerCorpora(instruments, first);
}
