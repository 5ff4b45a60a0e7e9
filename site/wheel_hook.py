"""Hatchling's hook: builds the site, and puts it in the wheel with what `check` reads."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CHECK_NEEDS = ("*.csv", "course.toml", "week-*/lesson.md", "week-*/*.py", "week-*/challenges/*.py")


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    """Adds slm_site/bundle, whose presence tells `slm_site.paths` that it is installed."""

    scratch: Path | None = None

    def dependencies(self) -> list[str]:
        """Build with the pinned tools, and with pip, which knows the user's package index."""
        pins = (Path(self.root) / "requirements" / "build.txt").read_text("utf-8").splitlines()
        return ["pip", *(pin for pin in pins if pin[:1].isalnum())]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Make the bundle. An editable install has none, and uses the checkout's files."""
        if version == "editable":
            return
        sys.path[:0] = [self.root, str(Path(self.root) / "site")]
        from slm_site.errors import CommandError

        self.scratch = Path(tempfile.mkdtemp(prefix="slm-bundle-"))
        try:
            _make_bundle(self.scratch)
        except CommandError as error:
            shutil.rmtree(self.scratch)
            sys.exit(str(error))
        build_data["force_include"][str(self.scratch)] = "slm_site/bundle"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        """Remove the bundle, now that the wheel holds it."""
        if self.scratch:
            shutil.rmtree(self.scratch)


def _make_bundle(bundle: Path) -> None:
    from slm_site.builder import build
    from slm_site.commands.compression import COMPRESSORS, compress
    from slm_site.paths import CONTENT
    from slm_site.tasks.setup import set_up_node

    set_up_node()
    build(bundle / "site")
    for encoding in COMPRESSORS:
        compress(bundle / "site", bundle / "compressed", encoding)
    for pattern in CHECK_NEEDS:
        for path in CONTENT.glob(pattern):
            copy = bundle / "content" / path.relative_to(CONTENT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
