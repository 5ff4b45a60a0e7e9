/** Put a CodeMirror editor in place of each cell's plain listing. */

import { closeBrackets, closeBracketsKeymap, closeCompletion } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { delay, find, isInView } from "../dom";
import { allCells, type Cell } from "./cell";
import { complete, completion } from "./completion";
import { keyRow } from "./key-row";

/** Pygments' class names, so that editors and listings share one set of colours. */
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

const markLine = StateEffect.define<number | null>();
const markedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const effect = effects.find((each) => each.is(markLine));
    if (!effect) return docChanged ? Decoration.none : marks;
    const line = effect.value ?? 0;
    if (!Number.isInteger(line) || line < 1 || line > newDoc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "error-line" }).range(newDoc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Someone tabbing through the page passes straight through; Tab indents once they edit. */
const noKeyboardTrap = [
  EditorView.domEventObservers({
    // Going to another window leaves the focus here, and changes nothing.
    blur: (_, view) => document.activeElement !== view.contentDOM && view.setTabFocusMode(true),
    keyup: (event, view) => event.key === "Escape" && view.setTabFocusMode(true),
    click: (_, view) => view.setTabFocusMode(false),
  }),
  EditorView.updateListener.of(({ docChanged, startState, state, view }) => {
    const moved = docChanged || !state.selection.eq(startState.selection);
    if (moved && view.hasFocus) view.setTabFocusMode(false);
  }),
];

const shared = [
  pythonLanguage,
  indentUnit.of("    "),
  indentOnInput(),
  syntaxHighlighting(colours),
  lineNumbers(),
  history(),
  bracketMatching(),
  closeBrackets(),
  completion,
  keymap.of([
    { key: "Tab", run: (view) => complete(view) || indentMore(view), shift: indentLess },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...historyKeymap,
  ]),
  markedLine,
  noKeyboardTrap,
  keyRow,
  EditorView.editorAttributes.of({ class: "highlight" }),
  // A dropped file belongs with the learner's files, not in the middle of their code.
  EditorView.domEventHandlers({
    drop(event) {
      if (!event.dataTransfer?.files.length) return false;
      dispatchEvent(new DragEvent("drop", { dataTransfer: event.dataTransfer }));
      return true;
    },
  }),
];

function attach(cell: Cell, label: string): void {
  const run = (view: EditorView) => {
    closeCompletion(view);
    cell.run();
    return true;
  };
  const extensions = [
    keymap.of(["Ctrl-Enter", "Meta-Enter"].map((key) => ({ key, run }))),
    shared,
    EditorView.contentAttributes.of({
      "aria-label": label,
      "aria-description": "Control and Enter runs. Escape, then Tab leaves the editor.",
      tabindex: "0",
    }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) cell.draft.edit(state.doc.toString());
    }),
  ];
  const view = new EditorView({ doc: cell.code, extensions });
  view.setTabFocusMode(true);
  cell.draft.addEventListener("replace", (event) => {
    const { code } = cell;
    // Undo is for edits made here, and none of those can be undone in text from elsewhere.
    if ((event as CustomEvent<boolean>).detail) {
      view.setState(EditorState.create({ doc: code, extensions }));
    } else view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code } });
  });
  cell.markLine = (line) => view.dispatch({ effects: markLine.of(line) });
  find(cell.root, ".editor").replaceChildren(view.dom);
}

/** The editors in view come first. */
export async function mount(): Promise<void> {
  let number = 0;
  const labelled = allCells().map((cell): [Cell, string] => {
    const title = cell.root.dataset.challenge && find(cell.root, "h3").textContent;
    return [cell, title ? `Python code for ${title}` : `Python code, cell ${++number}`];
  });
  const inView = labelled.filter(([cell]) => isInView(cell.root));
  for (const entry of inView) attach(...entry);
  await delay(0);
  for (const entry of labelled) if (!inView.includes(entry)) attach(...entry);
}
