"""A user's own folders, and the choices remembered between runs. MCTSPLAY_HOME names one folder for all."""

import contextlib
import json
import os
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from ...sgf import write_atomic

Value = TypeVar("Value")


def data_folder() -> Path:
    return Path(os.environ.get("MCTSPLAY_HOME") or platformdirs.user_data_dir("mctsplay", appauthor=False))


def games_folder() -> Path:
    return data_folder() / "games"


def settings_folder() -> Path:
    return Path(os.environ.get("MCTSPLAY_HOME") or platformdirs.user_config_dir("mctsplay", appauthor=False))


class Preferences:
    """One JSON object. A missing or damaged file means the defaults, and unknown names are kept."""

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
