// @vitest-environment happy-dom

import { beforeEach, describe, expect, test } from "vitest";
import { find } from "../../src/dom";
import { guardSecondPresses } from "../../src/frame/presses";

guardSecondPresses();

beforeEach(() => {
  document.body.innerHTML = `<button id="hint"><b>Hint</b></button><button id="solution"></button>
    <button id="switch" aria-pressed="false"></button><p></p>`;
});

const options = { bubbles: true, cancelable: true };
const click = (detail: number) => new MouseEvent("click", { ...options, detail });
const key = (key: string, repeat: boolean) =>
  new KeyboardEvent("keydown", { ...options, key, repeat });

/** Whether the event reaches the element's listeners, and whether its default action happens. */
function press(selector: string, event: Event): [boolean, boolean] {
  const element = find(document, selector);
  let heard = false;
  element.addEventListener(event.type, () => {
    heard = true;
  });
  const acted = element.dispatchEvent(event);
  return [heard, acted];
}

describe.each([
  ["a double click", () => click(1), () => click(2)],
  ["a held Enter", () => key("Enter", false), () => key("Enter", true)],
])("%s", (_, first, second) => {
  test.each([
    ["#hint", "#hint", true],
    ["#hint b", "#hint", true],
    ["#hint", "p", true],
    ["#hint", "#solution", false],
    ["p", "#solution", false],
    ["#switch", "#switch", false],
  ])("that begins on %s and ends on %s counts twice: %s", (from, to, counts) => {
    expect(press(from, first())).toEqual([true, true]);
    expect(press(to, second())).toEqual([counts, counts]);
  });
});

test("a click made by a script does not take the place of the first press", () => {
  press("#hint", click(1));
  expect(press("#solution", click(0))).toEqual([true, true]);
  expect(press("#solution", click(2))).toEqual([false, false]);
});

test("other keys may be held", () => {
  press("#hint", key("Tab", false));
  expect(press("#solution", key("Tab", true))).toEqual([true, true]);
});

test("a model's next words may be pressed in a hurry", () => {
  find(document, "p").innerHTML = '<span data-demo><button id="word"></button></span>';
  press("#hint", click(1));
  expect(press("#word", click(2))).toEqual([true, true]);
});
