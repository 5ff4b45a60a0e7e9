"""Writes the service worker, with the list of files that make up this release."""

import base64
import hashlib
import json
from pathlib import Path

from slm_site.assets import Assets

# Hosts often withhold these, and one missing file would keep the whole release from being cached.
NOT_NEEDED_OFFLINE = ("sw.js", "404.html", "licences/", ".")


def write_service_worker(out: Path, assets: Assets) -> None:
    """Call this last: it lists every file in `out`."""
    precache = []
    for path in sorted(out.rglob("*")):
        name = path.relative_to(out).as_posix()
        if path.is_dir() or name in assets.large or name.startswith(NOT_NEEDED_OFFLINE):
            continue
        # With its hash checked, a file of another release, or one cut short, is never kept.
        checksum = base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
        precache.append(
            {
                "url": "./" + name.removesuffix("index.html"),
                "revision": None if name.startswith("assets/") else checksum,
                "integrity": f"sha256-{checksum}",
            }
        )
    release = json.dumps({"precache": precache, "large": assets.large})
    script = f"self.RELEASE = {release};\n{assets.service_worker}"
    (out / "sw.js").write_text(script, encoding="utf-8", newline="\n")
