/**
 * Resolves when Python's megabytes may be fetched without getting ahead of the lesson's text: once
 * the page is on screen, or at once if they are kept already or the tab is not showing.
 */
export function afterText(): Promise<unknown> {
  return new Promise((resolve) => {
    if (navigator.serviceWorker?.controller || document.hidden) resolve(null);
    document.addEventListener("visibilitychange", resolve, { once: true });
    requestAnimationFrame(() => setTimeout(resolve));
  });
}
