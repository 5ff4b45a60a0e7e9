/** Completion from Python's own names, the names on this page, and common methods. */

import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  closeCompletion,
  ifNotIn,
  moveCompletionSelection,
} from "@codemirror/autocomplete";
import { globalCompletion } from "@codemirror/lang-python";
import { EditorView } from "@codemirror/view";
import { allCells } from "./cell";

const METHODS = `add append copy count endswith extend get index isalpha items join keys lower
  maketrans most_common pop read replace setdefault sort split splitlines startswith strip
  translate update upper values`.split(/\s+/);
const STRINGS_AND_COMMENTS = /"""[\s\S]*?"""|".*?"|'.*?'|#.*/g;

const fromPage: CompletionSource = (context) => {
  const word = context.matchBefore(/[\p{L}_]?[\p{L}\d_]*/u);
  if (!word || /^\d/.test(word.text)) return null;
  const isMethod = /[\p{L}_)\]"']\.$/u.test(context.state.sliceDoc(word.from - 2, word.from));
  if (!word.text && !isMethod && !context.explicit) return null;
  const code = allCells().map((cell) => cell.code.replace(STRINGS_AND_COMMENTS, ""));
  const found = [...code.join("\n").matchAll(/(\.?)([\p{L}_][\p{L}\d_]+)/gu)]
    .filter(([, dot]) => Boolean(dot) === isMethod)
    .map(([, , name = ""]) => name);
  const names = new Set(isMethod ? [...METHODS, ...found] : found);
  names.delete(word.text);
  return { from: word.from, options: [...names].map((label) => ({ label })) };
};

export const completion = [
  autocompletion({
    override: [ifNotIn(["String", "FormatString", "Comment"], fromPage), globalCompletion],
    // Nothing is selected at first, so Enter always starts a new line.
    selectOnOpen: false,
    // The list turns pages instead of scrolling, since it never has the keyboard's focus.
    maxRenderedOptions: 7,
    icons: false,
  }),
  // Suggestions come after a pause, and would cover the buttons and the output. Call them off if
  // the learner has left by then, or if the text came whole (by dictation, say).
  EditorView.updateListener.of(({ changes, focusChanged, view }) => {
    let unwanted = focusChanged && !view.hasFocus;
    changes.iterChanges((...[, , , , inserted]) => {
      unwanted ||= /\s/.test(inserted.toString());
    });
    if (unwanted) closeCompletion(view);
  }),
];

/** Take the selected suggestion, or else the first. */
export const complete = (view: EditorView) =>
  acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));
