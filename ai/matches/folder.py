"""A match on disk: `match.json` says what it is, and each finished game is one SGF file.

The games' files are the only account of the results, and each appears whole or not at all. So however
a match is interrupted, there is nothing to reconcile.
"""

import contextlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ... import sgf
from ...games import UserError
from .contest import Ending
from .match import Match, Result

FORMAT = 1
GAME_FILE = re.compile(r"game-([0-9]{4}|[1-9][0-9]{4,})\.sgf")
EARLIER_KOMI = {"rules": "japanese", "handicap": 0, "komi": 7.5}  # the default of version 0.1.0


class BadFolder(UserError):
    """The folder holds something other than this match."""


def game_text(record: sgf.Record, result: Result) -> str:
    record.root.set("RO", result.number)
    record.root.set("MPOPEN", " ".join(result.opening))
    record.root.set("MPTIME", *(f"{seconds:.6f}" for seconds in result.seconds))
    record.root.set("MPMOVES", *result.moves)
    return record.text()


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self._manifest = path, path / "match.json"

    def seed(self) -> int | None:
        """Of the match that is there already."""
        return self._read_manifest()["seed"] if self._manifest.exists() else None

    def players(self) -> Any:
        """Of the match that is there already, as text."""
        return self._read_manifest().get("players") if self._manifest.exists() else None

    def options(self, game: str, given: dict[str, Any]) -> dict[str, Any]:
        """The game's options. A match that began under an earlier default keeps that default."""
        found = self._read_manifest() if self._manifest.exists() else {}
        stored = found.get("options") if found.get("game") == game else None
        if isinstance(stored, dict) and stored | EARLIER_KOMI == stored:
            return {"komi": stored["komi"]} | given
        return given

    def check(self, match: Match) -> None:
        """Refuse a folder that holds a different match."""
        if not self._manifest.exists():
            if self.path.exists() and self._game_files():
                raise BadFolder(f"{self.path} holds games but no match.json; choose another folder")
            return
        found = self._read_manifest()
        for key, wanted in _manifest(match).items():
            if key != "format" and found.get(key) != wanted:
                there, here = (json.dumps(value, ensure_ascii=False) for value in (found.get(key), wanted))
                raise BadFolder(
                    f"{self.path} holds a different match, with {key} {there}, not {here}; "
                    "repeat its command to go on with it, or choose another folder"
                )

    def claim(self, match: Match) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileExistsError):
            sgf.create_new(self._manifest, json.dumps(_manifest(match), indent=2) + "\n")
        self.check(match)

    def results(self, match: Match) -> Iterator[Result]:
        self.check(match)
        for number, file in sorted(self._game_files().items()) if self.path.exists() else ():
            if match.includes(number):
                yield _read_result(file, number)

    def save(self, number: int, text: str) -> Result | None:
        """If another run of this match has saved the game first, that one stands, and this returns it."""
        file = self.path / f"game-{number:04}.sgf"
        try:
            sgf.create_new(file, text)
        except FileExistsError:
            return _read_result(file, number)
        return None

    def _game_files(self) -> dict[int, Path]:
        return {
            int(name[1]): file for file in self.path.iterdir() if (name := GAME_FILE.fullmatch(file.name))
        }

    def _read_manifest(self) -> dict[str, Any]:
        try:
            found = json.loads(self._manifest.read_bytes())
            version, seed = found["format"], found["seed"]
        except (ValueError, KeyError, TypeError, RecursionError):
            version = seed = found = None
        if not (found and isinstance(version, int) and isinstance(seed, int)):
            raise BadFolder(f"{self._manifest} is damaged, or does not describe a match")
        if version > FORMAT:
            raise BadFolder(f"{self._manifest} was written by a later version of mctsplay")
        return found


def _manifest(match: Match) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": match.game,
        "options": match.new_game().options,
        "players": [str(spec) for spec in match.players],
        "schedule": "gauntlet" if match.gauntlet else "round robin",
        "seed": match.seed,
    }


def _read_result(file: Path, number: int) -> Result:
    try:
        root = sgf.load(file).root
        black_seconds, white_seconds = map(float, root.values("MPTIME"))
        black_moves, white_moves = map(int, root.values("MPMOVES"))
        ending = Ending(root.line_of_text("RE") or "", root.get("MPREASON") or "")
        if root.get("RO") != str(number) or (ending.winner is None and ending.result != "0"):
            raise ValueError
    except ValueError:
        raise BadFolder(
            f"{file} is damaged, or is not this match's game; remove it to play it again"
        ) from None
    opening = tuple((root.get("MPOPEN") or "").split())
    return Result(number, opening, ending, (black_seconds, white_seconds), (black_moves, white_moves))
