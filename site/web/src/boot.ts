/** The one classic script: modules cannot load from `file://`, and that deserves an explanation. */

if (location.protocol === "file:") {
  document.body.classList.add("no-python");
  document.getElementById("file-notice")?.removeAttribute("hidden");
}
