"""JSON results of slow build steps, kept in the cache under a hash of their inputs."""

import json
from dataclasses import dataclass
from typing import Any

from slm_site.cache import cached
from slm_site.paths import CACHE


@dataclass(frozen=True)
class Results:
    """One kind of result."""

    kind: str

    def get(self, key: str) -> Any:
        """Return the result stored under `key`, or None."""
        return json.loads((CACHE / self.kind / key).read_bytes()) if key in self else None

    def put(self, key: str, value: Any) -> Any:
        """Store `value` under `key`, and return it."""
        cached(CACHE / self.kind / key, lambda path: path.write_bytes(json.dumps(value).encode()))
        return value

    def __contains__(self, key: str) -> bool:
        return (CACHE / self.kind / key).exists()
