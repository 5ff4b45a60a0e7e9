/** The one classic script. It explains the places where modules may not load at all. */

import { notify } from "./dom";
import { BROWSER_TOO_OLD, canRunPython } from "./support";

if (location.protocol === "file:") {
  document.body.classList.add("no-python");
  document.getElementById("file-notice")?.removeAttribute("hidden");
  // Without a server, a link to a folder would show its listing.
  for (const link of document.querySelectorAll("a")) {
    if (link.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
  }
} else if (document.querySelector("[data-cell], [data-challenge], [data-instrument]")) {
  // Under this name it takes the place of the notice that offers to try again.
  if (!canRunPython()) notify("python", BROWSER_TOO_OLD);
}
