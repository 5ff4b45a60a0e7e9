"""Where things are, in a checkout and in an installed wheel."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parents[1]
WEB = ROOT / "site" / "web"
NODE_MODULES = WEB / "node_modules"
CACHE = Path(os.environ.get("SLM_CACHE") or ROOT / ".cache").resolve()

_BUNDLE = PACKAGE / "bundle"
INSTALLED = _BUNDLE.is_dir()
CONTENT = _BUNDLE / "content" if INSTALLED else ROOT / "content"
SITE = _BUNDLE / "site" if INSTALLED else ROOT / "_site"
COMPRESSED = _BUNDLE / "compressed" if INSTALLED else CACHE / "compressed"
