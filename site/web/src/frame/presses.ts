/**
 * The second press of a double click, or of a key that is held down, reaches only the button that
 * got the first. Whatever has appeared or moved into its place was not what the learner aimed at.
 */

/** Here a model's next words take each other's place, and are meant to be pressed in a hurry. */
const HARMLESS = "[data-demo], [data-instrument]";

export function guardSecondPresses(): void {
  let first: Element | null = null;
  const guard = (event: Event, isSecond: boolean) => {
    const target = event.target instanceof Element ? event.target.closest("button") : null;
    if (!isSecond || target?.closest(HARMLESS)) first = target;
    // Pressing a switch twice in haste would undo the first press.
    else if (target && (target !== first || target.hasAttribute("aria-pressed"))) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", (event) => event.detail && guard(event, event.detail > 1), true);
  addEventListener("keydown", (event) => event.key === "Enter" && guard(event, event.repeat), true);
}
