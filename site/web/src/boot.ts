/** The one classic script: modules cannot load from `file://`, and that deserves an explanation. */

if (location.protocol === "file:") {
  document.body.classList.add("no-python");
  document.getElementById("file-notice")?.removeAttribute("hidden");
  // Without a server, a link to a folder would show its listing.
  for (const link of document.querySelectorAll("a")) {
    if (link.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
  }
}
