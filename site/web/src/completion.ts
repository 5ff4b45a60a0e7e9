/** Completion from Python's own names, the names on this page, and common methods. */

import { type CompletionSource, ifNotIn } from "@codemirror/autocomplete";
import { globalCompletion } from "@codemirror/lang-python";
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

export const completions = [
  ifNotIn(["String", "FormatString", "Comment"], fromPage),
  globalCompletion,
];
