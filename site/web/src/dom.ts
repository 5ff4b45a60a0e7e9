/** Small tools for building the page. Strings always become text, never markup. */

type Child = Node | string | null | false | undefined;
type Attributes = Record<string, string | number | boolean | null | undefined>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | null = null,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === false || value === null || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

export function button(
  label: string,
  onClick: () => unknown,
  attributes: Attributes = {},
): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => onClick());
  return element;
}

/** A button for what cannot be undone. It asks first, and a second press only cancels. */
export function confirming(
  label: string,
  act: () => unknown,
  attributes: Attributes = {},
): HTMLButtonElement {
  const cancel = button("Cancel", () => {
    question.replaceWith(ask);
    ask.focus();
  });
  const question = h("span", null, cancel, " ", button(`${label} for good`, act));
  const ask = button(
    label,
    () => {
      ask.replaceWith(question);
      cancel.focus();
    },
    attributes,
  );
  return ask;
}

/** The files that were dropped or pasted. Word processors send a picture of text along with it. */
export function filesOf(event: DragEvent | ClipboardEvent): File[] {
  const data = "dataTransfer" in event ? event.dataTransfer : event.clipboardData;
  const hasText = data?.types.includes("text/plain");
  return [...(data?.files ?? [])].filter(({ type }) => !(hasText && type.startsWith("image/")));
}

/** The element that the templates promise is there. */
export function find<T extends Element = HTMLElement>(root: ParentNode, selector: string): T {
  const element = root.querySelector<T>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

export function findAll<T extends Element = HTMLElement>(root: ParentNode, selector: string): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

/** Hide a control without dropping the keyboard user who is on it back to the top of the page. */
export function setHidden(element: HTMLElement, hidden: boolean, fallback: HTMLElement): void {
  if (hidden && element.contains(document.activeElement)) fallback.focus({ preventScroll: true });
  element.hidden = hidden;
}

/** The address of a path within the site, which is the folder above this script's. */
export function siteUrl(path: string): string {
  return new URL(`../${path}`, import.meta.url).href;
}

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Tell a screen reader, once. */
export function announce(text: string): void {
  find(document, "#announcer").replaceChildren(h("p", null, text.slice(0, 500)));
}

/** Show a notice over the page until it is dismissed. Each `name` is shown once a visit. */
export function notify(name: string, text: string, ...actions: HTMLElement[]): void {
  const notices = find(document, "#notices");
  if (notices.querySelector(`[data-notice="${name}"]`)) return;
  const notice = h("div", { class: "page-notice", role: "alert", "data-notice": name });
  const dismiss = () => notice.toggleAttribute("hidden");
  notice.append(h("p", null, text), ...actions, button("Dismiss", dismiss));
  notices.append(notice);
}

export function formatSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} bytes`;
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export const delay = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

export function isInView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
