// Reads [[tex, displayMode], ...] and writes [{html} | {error}, ...]. The argument is KaTeX's folder.
const katex = require(process.argv[2]);

const formulas = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const results = formulas.map(([tex, displayMode]) => {
  try {
    return { html: katex.renderToString(tex, { displayMode, strict: "error" }) };
  } catch (error) {
    return { error: error.message.replace("KaTeX parse error: ", "") };
  }
});
process.stdout.write(JSON.stringify(results));
