/**
 * Turn a view, the data that Python describes its output with, into elements.
 * Learner code can forge any view, so only inert tags and attributes get through.
 */

export type View = string | [tag: string, attributes: Record<string, string>, children: View[]];

const words = (text: string) => new Set(text.split(/\s+/));
const HTML_TAGS = words(`div span p pre code strong em mark ul ol li dl dt dd table caption thead
  tbody tr th td figure figcaption details summary`);
const SVG_TAGS = words("svg g line polyline path circle rect text title");
const ATTRIBUTES = words(`class role dir title scope colspan tabindex viewBox preserveAspectRatio
  x y x1 x2 y1 y2 cx cy r rx dx dy d points width height text-anchor dominant-baseline`);
// The names that scripts and tests find the page's own parts by.
const RESERVED = /^data-(action|answer|cell|challenge|output|status|activity|slider|hint|old)/;
const NUMERIC_STYLE = /^(\s*--[\w-]+:\s*-?[\d.]+(e-?\d+)?\s*;?)*$/;

function allowed(name: string, value: string): boolean {
  if (name === "style") return NUMERIC_STYLE.test(value);
  return ATTRIBUTES.has(name) || (/^(aria|data)-[a-z-]+$/.test(name) && !RESERVED.test(name));
}

export function render(view: View): Node {
  if (!Array.isArray(view)) return document.createTextNode(String(view));
  const [tag, attributes, children] = view;
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(HTML_TAGS.has(tag) ? tag : "span");
  for (const [name, value] of Object.entries(attributes)) {
    if (allowed(name, String(value))) element.setAttribute(name, value);
  }
  for (const child of children) element.append(render(child));
  return element;
}
