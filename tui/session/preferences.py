"""The few choices that are remembered between runs, as one JSON object."""

import contextlib
import json
from typing import Any, TypeVar

from ...sgf import write_atomic
from .folders import settings_folder

Value = TypeVar("Value")


class Preferences:
    """A missing or damaged file means the defaults. Names that this version does not know are kept."""

    def __init__(self) -> None:
        self.path = settings_folder() / "settings.json"

    def get(self, name: str, default: Value) -> Value:
        """The stored value, if it has the default's type."""
        value = self._read().get(name)
        return value if isinstance(value, type(default)) else default

    def set(self, name: str, value: Any) -> None:
        """Remember it if the disk allows. A choice that is forgotten costs one key next time."""
        with contextlib.suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomic(
                self.path, json.dumps({"version": 1} | self._read() | {name: value}, indent=2) + "\n"
            )

    def _read(self) -> dict[str, Any]:
        try:
            stored = json.loads(self.path.read_bytes())
        except (OSError, ValueError, RecursionError):
            return {}
        return stored if isinstance(stored, dict) else {}
