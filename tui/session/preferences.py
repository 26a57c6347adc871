"""Where a user's games are kept, and the choices remembered between runs."""

import contextlib
import json
from pathlib import Path
from typing import Any, TypeVar

from ...games.folders import data_folder, settings_folder
from ...sgf import write_atomic

Value = TypeVar("Value")


def games_folder() -> Path:
    return data_folder() / "games"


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
            self.store(name, value)

    def store(self, name: str, value: Any) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomic(self.path, json.dumps({"version": 1} | self._read() | {name: value}, indent=2) + "\n")

    def _read(self) -> dict[str, Any]:
        try:
            stored = json.loads(self.path.read_bytes())
        except (OSError, ValueError, RecursionError):
            return {}
        return stored if isinstance(stored, dict) else {}


def chosen_networks() -> dict[str, str]:
    """A name or a path, for each game that has a choice."""
    stored = Preferences().get("networks", {})
    return {
        game: net for game, net in stored.items() if isinstance(net, str) and net.strip() and "\0" not in net
    }


def choose_networks(choices: dict[str, str | None]) -> None:
    """None takes a game back to its shipped network. Raises OSError."""
    preferences = Preferences()
    merged = preferences.get("networks", {}) | choices
    preferences.store("networks", {game: net for game, net in merged.items() if net is not None})
