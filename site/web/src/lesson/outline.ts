/** Mark, in the outline beside a page, the section that is being read. */

import { findAll } from "../dom";

export function mount(): void {
  const links = findAll<HTMLAnchorElement>(document, ".beside .outline a");
  const headingOf = (link: HTMLAnchorElement) =>
    document.getElementById(decodeURIComponent(link.hash.slice(1)));

  function mark(): void {
    const current = links.findLast(
      (link) => (headingOf(link)?.getBoundingClientRect().top ?? 0) < innerHeight / 3,
    );
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  }

  addEventListener("scroll", mark, { passive: true });
  mark();
}
