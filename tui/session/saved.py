"""Finding saved games, and going on with one."""

import contextlib
import datetime
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...ai.matches.contest import Ending
from ...ai.mcts.settings import READERS, number
from ...ai.players.spec import PROGRAMS, Spec
from ...ai.players.time_control import LONGEST, Clock, TimeControl
from ...games import BLACK, PASS, WHITE, BadOption, UserError
from ...games.text import MOST_POINTS
from ...sgf import Collection, Node, Record, final_game, load
from .autosave import POINTER, SaveFile
from .preferences import games_folder
from .session import PERSON, SEAT_PROPERTIES, Seats, Session, fresh_seed
from .specs import is_same_player, with_chosen


class NeedsOpponent(UserError):
    """The record names a program. It is never run on a record's word."""

    def __init__(self, source: str, program: str) -> None:
        self.program = program
        super().__init__(
            f"{source} was played by the program {program[:200]!r}, and a file is not trusted to start one;"
            " give it, or another player, with --engine"
        )


@dataclass(frozen=True)
class SavedGame:
    path: Path
    modified: datetime.datetime

    @cached_property
    def record(self) -> Record | None:
        """None if the file cannot be read."""
        try:
            return load(self.path)
        except (UserError, OSError):
            return None

    @property
    def unfinished(self) -> bool:
        return self.record is not None and self.record.result is None

    @property
    def has_person(self) -> bool:
        root = self.record.root if self.record else Node()
        return any(root.get(name) in (PERSON, None) for name in SEAT_PROPERTIES)


def saved_games() -> list[SavedGame]:
    """The newest first. No game is read until its `record` is asked for."""
    found: dict[Path, SavedGame] = {}
    with contextlib.suppress(OSError):
        for entry in games_folder().iterdir():
            with contextlib.suppress(OSError, ValueError):
                path = Path(os.fsdecode(entry.read_bytes())) if entry.suffix == POINTER else entry
                if entry.suffix in (POINTER, ".sgf") and path.is_file():
                    found[path] = SavedGame(path, datetime.datetime.fromtimestamp(path.stat().st_mtime))
    return sorted(found.values(), key=lambda game: game.modified, reverse=True)


def last_unfinished() -> Path:
    """A person's game comes before one that was only watched."""
    games = saved_games()
    own = next((game for game in games if game.unfinished and game.has_person), None)
    if game := own or next((game for game in games if game.unfinished), None):
        return game.path
    raise UserError(f"there is no unfinished game in {games_folder()}; start one with `mctsplay`")


def stored_seats(record: Record, to_move: int, engine: Spec | None = None) -> Seats:
    """Who was playing. `engine` takes the place of a program, or if there is none, of each engine.

    In another program's record, the person has the side to move.
    """
    stored = [record.root.line_of_text(name) for name in SEAT_PROPERTIES]
    if None in stored:
        return [None if color == to_move else engine or Spec() for color in (BLACK, WHITE)]
    programs = [text for text in stored if text and text.lower().startswith(PROGRAMS)]
    seats: list[Spec | None] = []
    for text in map(str, stored):
        if text == PERSON or (engine and (text in programs or not programs)):
            seats.append(None if text == PERSON else engine)
        elif text in programs:
            raise NeedsOpponent(record.source, text)
        else:
            try:
                seats.append(Spec.parse(text))
            except BadOption as error:
                raise UserError(
                    f"{record.source} names a player that cannot be used ({error}); give --engine"
                ) from None
    return seats


def resume(path: Path, collection: Collection, number: int = 1, engine: Spec | None = None) -> Session:
    """Go on from the end of a game's main line. `collection` is what `path` holds.

    A game that we saved goes on in its file. Any other file is left as it is, and the game gets a new one.
    """
    record = collection.record(number)
    root, game = record.root, final_game(record)
    if game.must_pass():
        game.play(PASS)
    content = path.read_bytes() if len(collection) == 1 and "MPSEED" in root and path.is_file() else None
    # Read again, it may have changed since: only the very text that we hold is ours to replace.
    is_ours = content is not None and Collection(content, game=record.game_name).text() == collection.text()
    file = SaveFile(path, content) if is_ours else None
    engine = engine and with_chosen(engine, game.name)
    session = Session(
        game, record, stored_seats(record, game.to_move, engine), _seed(root), _clock(root), file
    )
    _fill(session.chances, root.get("MPGRAPH"), 0, 1)
    _fill(session.leads, root.get("MPLEADS"), -MOST_POINTS, MOST_POINTS)
    session.seated_at = _seated_at(record, session)
    session.ending = Ending.read(record.result, root.line_of_text("MPREASON") or "")
    if game.is_over() and not game.ends_with_count:  # a count is slow, and so is left to the driver
        session.ending = session.ending or Ending(game.outcome() or "")
    return session


def _seed(root: Node) -> int:
    try:
        return READERS["seed"](root.get("MPSEED"))
    except ValueError:
        return fresh_seed()


def _clock(root: Node) -> Clock | None:
    try:
        control, black, white = root.values("MPCLOCK")
        clock = Clock(TimeControl.parse(control))
        clock.banked = [number(0, 1000 * LONGEST)(left) for left in (black, white)]
    except ValueError:
        return None
    return clock


def _seated_at(record: Record, session: Session) -> list[int]:
    """A player who is not the stored one takes over now."""
    game = session.game
    # A graph that was saved without MPSEATED took a handicap game for an even one.
    seated_at = [len(game.history) if game.handicap else 0] * 2
    with contextlib.suppress(ValueError):
        black, white = map(number(0, len(game.history), whole=True), record.root.values("MPSEATED"))
        seated_at = [int(black), int(white)]
    for color, (name, spec) in enumerate(zip(SEAT_PROPERTIES, session.seats, strict=True)):
        with contextlib.suppress(BadOption):
            if spec and is_same_player(Spec.parse(record.root.line_of_text(name) or ""), spec, game):
                continue
        seated_at[color] = len(game.history) if spec else 0
    return seated_at


def _fill(series: list[float | None], stored: str | None, low: float, high: float) -> None:
    for at, text in enumerate((stored or "").split()[: len(series)]):
        with contextlib.suppress(ValueError):
            series[at] = number(low, high)(text)
