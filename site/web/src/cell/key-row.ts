/** On a touch screen, a row of the keys that Python needs and phone keyboards bury. */

import { insertBracket } from "@codemirror/autocomplete";
import { indentLess, indentMore } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { button, h } from "../dom";

const SYMBOLS = ["(", ")", "[", "]", "{", "}", '"', ":", "=", "_"];

let active: EditorView | undefined;
let row: HTMLElement | undefined;

function type(symbol: string): (view: EditorView) => void {
  return (view) => {
    const paired = insertBracket(view.state, symbol);
    if (paired) view.dispatch(paired);
    else view.dispatch(view.state.replaceSelection(symbol), { userEvent: "input.type" });
  };
}

function createRow(): HTMLElement {
  const key = (face: string, name: string, press: (view: EditorView) => unknown) =>
    button(face, () => active && press(active), { "aria-label": name, tabindex: -1 });
  const element = h(
    "div",
    { class: "key-row", role: "toolbar", "aria-label": "Keys for Python" },
    key("⇥", "Indent", indentMore),
    key("⇤", "Unindent", indentLess),
    ...SYMBOLS.map((symbol) => key(symbol, symbol, type(symbol))),
  );
  // Keeping the focus in the editor keeps the keyboard open.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  const sitOnKeyboard = () => {
    const bottom = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
    element.style.setProperty("--keyboard", `${Math.max(0, innerHeight - bottom)}px`);
  };
  visualViewport?.addEventListener("resize", sitOnKeyboard);
  visualViewport?.addEventListener("scroll", sitOnKeyboard);
  sitOnKeyboard();
  return element;
}

export const keyRow = [
  EditorView.domEventObservers({
    focus(_, view) {
      if (!matchMedia("(pointer: coarse), (max-width: 30rem)").matches) return;
      active = view;
      row ??= createRow();
      view.dom.after(row);
    },
    blur: () => row?.remove(),
  }),
  EditorView.scrollMargins.of(() => ({ bottom: row?.offsetHeight ?? 0 })),
];
