// @vitest-environment happy-dom

import { expect, test } from "vitest";
import { render, type View } from "../src/view";

const element = (view: View) => render(view) as Element;
const kept = (name: string, value: string) =>
  element(["div", { [name]: value }, []]).getAttribute(name);

test("text stays text, at any depth", () => {
  const view: View = ["p", {}, ["<b>", ["code", {}, ["<s>"]]]];
  expect(element(view).outerHTML).toBe("<p>&lt;b&gt;<code>&lt;s&gt;</code></p>");
});

test.each(["script", "a", "img", "iframe", "style", "button", "form", "use", "foreignObject"])(
  "<%s> becomes a span that keeps its text",
  (tag) => {
    expect(element(["div", {}, [[tag, {}, ["words"]]]]).innerHTML).toBe("<span>words</span>");
  },
);

test("a drawing is SVG, with the case of its attributes kept", () => {
  const svg = element(["svg", { viewBox: "0 0 1 1" }, [["circle", {}, []]]]);
  expect(svg.getAttributeNames()).toEqual(["viewBox"]);
  expect(svg.firstElementChild?.namespaceURI).toBe("http://www.w3.org/2000/svg");
});

test.each([
  ["class", "chip"],
  ["aria-label", "A chart"],
  ["data-series", "2"],
  ["style", "--share: 0.25"],
  ["style", "--x: -1.5e-7; --y:2;"],
])("%s=%j is kept", (name, value) => {
  expect(kept(name, value)).toBe(value);
});

test.each([
  ...["onclick", "href", "src", "id", "name", "is", "xlink:href"].map((name) => [name, "x"]),
  ...["cell", "challenge", "status", "output", "action"].map((name) => [`data-${name}`, "x"]),
  ["DATA-CELL", "x"],
  ["data-Cell", "x"],
  ["style", "position: fixed"],
  ["style", "--x: url(picture.png)"],
  ["style", "--x: 1; color: red"],
  ["style", "color: red;\n--x: 1"],
])("%s=%j is dropped", (name, value) => {
  expect(element(["div", { [name]: value }, []]).getAttributeNames()).toEqual([]);
});
