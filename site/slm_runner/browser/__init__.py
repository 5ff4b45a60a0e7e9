"""The runner inside the page's worker. `site/web/src/worker/` is the other half."""
