/** A browser's Translate may have the prose. Code, output and tokens must stay as they are. */

import { findAll } from "../dom";

const VERBATIM =
  "pre, code, kbd, .editor, .output, .chart, .token, .katex, [data-next], .lab-sample, .lab-prompt, .lab-lines";
/** What the course itself says in an output. */
const PROSE = ".notice, .error-help, .verdict";

function mark(root: Element): void {
  const both = `${VERBATIM}, ${PROSE}`;
  for (const element of [root, ...findAll(root, both)]) {
    if (!element.matches(both)) continue;
    element.setAttribute("translate", element.matches(VERBATIM) ? "no" : "yes");
  }
}

export function guardFromTranslation(): void {
  mark(document.body);
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) {
      for (const node of addedNodes) if (node instanceof Element) mark(node);
    }
  }).observe(document.body, { childList: true, subtree: true });
}
