"""Asks axe-core for a page's accessibility faults."""

from slm_site.paths import NODE_MODULES

# Its usual rules, and the one for WCAG 2.2 that is off by default.
OPTIONS = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}


def violations(page, selector="html"):
    page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text("utf-8"))
    found = page.evaluate("([within, options]) => axe.run(within, options)", [selector, OPTIONS])
    return [
        (rule["id"], len(rule["nodes"]), rule["nodes"][0]["html"][:200])
        for rule in found["violations"]
    ]
