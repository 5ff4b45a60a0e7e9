/** PyScript reads its settings from the page as it is imported, so this is imported first. */

import { siteUrl } from "../../dom";
import { paths } from "../../release";

const PLUGINS = ["codemirror", "deprecations-manager", "donkey", "error"];
const unused = [...PLUGINS, "py-editor", "py-game", "py-terminal"].map((name) => `!${name}`);
const config = { interpreter: siteUrl(paths.interpreter), plugins: unused };

// MicroPython's settings would otherwise ask for every plugin, though it is never started.
for (const tag of ["py-config", "mpy-config"]) {
  document.head.appendChild(document.createElement(tag)).textContent = JSON.stringify(config);
}
