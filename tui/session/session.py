"""A game that people play or watch: whose turn it is, taking back, counting, and saving each change."""

import random
import secrets
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Self

from ...ai.matches.contest import WAYS, Contest, Ending
from ...ai.mcts.snapshot import Snapshot
from ...ai.players.player import Decision, TimeLeft
from ...ai.players.spec import Spec
from ...ai.players.time_control import Clock, TimeControl
from ...games import BLACK, COLORS, PASS, WHITE, Game, IllegalMove, Score, Turn, reward_for
from ...games.position import lead_for
from ...sgf import Record
from .autosave import SaveFile
from .specs import is_same_player, with_chosen

Seats = Sequence[Spec | None]  # Black's player and White's; None is a person

PERSON = "person"
SEAT_PROPERTIES = ("MPBLACK", "MPWHITE")
TERRITORY_PROPERTIES = ("TB", "TW")


class Phase(Enum):
    PERSON = auto()  # waiting for `play`
    ENGINE = auto()  # waiting for `decide`
    COUNTING = auto()  # waiting for `count`, which is slow the first time
    OVER = auto()


def fresh_seed() -> int:
    return secrets.randbits(32)


def seats_for(color: str, engine: Spec, seed: int) -> Seats:
    """`color` is the person's: black, white, both, neither or random."""
    if color == "random":
        color = random.Random(seed).choice(("black", "white"))
    return [None if color in (side, "both") else engine for side in COLORS]


def _written(series: Sequence[float | None]) -> str:
    return " ".join("-" if value is None else f"{value:.2f}" for value in series)


class Session(Contest):
    """Each method that changes the game saves it before it returns, and sets `save_error` if it cannot."""

    def __init__(
        self, game: Game, record: Record, seats: Seats, seed: int, clock: Clock | None, file: SaveFile | None
    ) -> None:
        super().__init__(game, record, clock)
        self.seats, self.seed = list(seats), seed
        self.file = file or SaveFile.in_games_folder(game.name)
        self.chances: list[float | None] = [None] * (len(game.history) + 1)  # Black's, after 0, 1, 2… moves
        self.leads = self.chances[:]  # Black's too, where the search gave one
        self.seated_at = [0, 0]  # for each side, how many moves had been made when its engine took over
        self.score: Score | None = None  # once a game with territory has been counted
        self.save_error: str | None = None  # until a save succeeds
        self.notice: str | None = None  # for whoever shows it to clear
        self._clock_marks: dict[int, list[float]] = {}  # both sides' time, by the number of steps

    @classmethod
    def new(
        cls,
        game: Game,
        seats: Seats,
        seed: int | None = None,
        control: TimeControl | None = None,
        file: SaveFile | None = None,
    ) -> Self:
        """From the position of `game`, which the session takes over."""
        if game.must_pass():
            game.play(PASS)
        seed = fresh_seed() if seed is None else seed
        seats = [spec and with_chosen(spec, game.name) for spec in seats]
        session = cls(game, Record.from_game(game), seats, seed, control and Clock(control), file)
        for color, name in enumerate(("PB", "PW")):
            session._record.root.set(name, session.name(color))
        return session

    @classmethod
    def against(cls, opponent: Spec, game: Game) -> Self:
        """From the position of `game`, with a person on the side that next has a move to choose."""
        person = 1 - game.to_move if game.must_pass() else game.to_move
        seats = [None if color == person else opponent for color in (BLACK, WHITE)]
        return cls.new(game, seats, opponent.options.get("seed"))

    def again(self, swap: bool = False) -> Self:
        """The next game with these settings, in a file of its own. This game's seed fixes the next one's."""
        game, seed = self.game.restarted(), random.Random(self.seed).getrandbits(32)
        file = SaveFile(self.file.wanted) if self.file.is_chosen else None
        return self.new(game, self.seats[:: -1 if swap else 1], seed, self.clock and self.clock.control, file)

    # Where it stands.

    @property
    def phase(self) -> Phase:
        if self.game.is_over() and self.score is None and self.game.ends_with_count and not self._ended_early:
            return Phase.COUNTING
        if not self.in_play:
            return Phase.OVER
        return Phase.ENGINE if self.seats[self.game.to_move] else Phase.PERSON

    @property
    def people(self) -> list[int]:
        return [color for color in (BLACK, WHITE) if self.seats[color] is None]

    @property
    def in_doubt(self) -> bool:
        """Whether the count's winner depends on an open border. Such a game is saved as unfinished."""
        return self.score is not None and self.score.in_doubt

    @property
    def can_undo(self) -> bool:
        return self._undo_target() is not None

    @property
    def can_play_on(self) -> bool:
        return self.phase is Phase.OVER and (self.game.ends_with_count or not self.game.is_over())

    def name(self, color: int) -> str:
        return str(self.seats[color] or ("You" if len(self.people) == 1 else self.game.sides[color]))

    def opinions(self, series: Sequence[float | None] | None = None) -> dict[int | None, list[float | None]]:
        """Black's chances as each judge saw them, and then the result. `series` may be `leads` instead.

        An engine's are under its colour, one for each search. If no engine has any, the hints' are under
        None, one for each move.
        """
        series = self.chances if series is None else series
        movers = [*(turn.color for turn in self.game.history), self.game.to_move]
        count = len(self.chances) - self.game.is_over()
        judged = [at for at in range(count) if self.chances[at] is not None]
        found: dict[int | None, list[float | None]] = {}
        for color, spec in enumerate(self.seats):
            own = [series[at] for at in judged if movers[at] == color and at >= self.seated_at[color]]
            if spec and (own or spec.takes("sims")):
                found[color] = own
        if not found and any(movers[at] in self.people for at in judged):
            found[None] = [series[at] if movers[at] in self.people else None for at in range(count)]
        if self.game.is_over() and self.chances[-1] is not None:
            for values in found.values():
                # A judge that gave no lead gets none from the count.
                has_any = series is self.chances or any(value is not None for value in values)
                values.append(series[-1] if has_any else None)
        return found

    def start_turn(self) -> TimeLeft | None:
        """A person's first move is free, so that the game does not start without them."""
        if self.clock:
            self._clock_marks.setdefault(len(self.game.steps), self.clock.banked[:])
        return super().start_turn() if self.game.history or self.phase is Phase.ENGINE else None

    # Changing it.

    def play(self, move: str) -> None:
        super().play(move)
        self._fit_graph()
        if self.game.is_over() and not self.game.ends_with_count:
            self.count()
        self.save()

    def decide(self, decision: Decision) -> None:
        """Take an engine's move."""
        if decision.snapshot:
            self.note(decision.snapshot)
        self.answer(decision.move)

    def note(self, snapshot: Snapshot) -> None:
        """Put a search of the current position into `chances` and `leads`."""
        if snapshot.chances is not None:
            self.chances[-1] = reward_for(snapshot.to_move, snapshot.chances)
            self.leads[-1] = snapshot.lead and lead_for(snapshot.to_move, snapshot.lead)

    def end(self, ending: Ending) -> None:
        super().end(ending)
        if self.game.is_over():
            self.chances[-1] = None if self.in_doubt else ending.black_reward
            wanted = not self.in_doubt and any(lead is not None for lead in self.leads[:-1])
            self.leads[-1] = self.game.margin() if wanted else None
        self.save()

    def give_up(self) -> None:
        """The person resigns; of two, the one to move."""
        self.resign(self.game.to_move if len(self.people) == 2 else self.people[0])

    def count(self) -> None:
        self.score = self.game.score()
        super().count()

    def toggle_dead(self, move: str) -> None:
        """Correct the count. Raises IllegalMove."""
        if not self.score:
            raise IllegalMove("the game is over")
        self.game.toggle_dead(move)
        self.ending = None
        self.count()

    def play_on(self) -> None:
        """Reopen the game after a count, a resignation or a forfeit; after a loss on time, with no clock."""
        if self.clock and not all(self.clock.banked):
            self.clock = None
        self._reopen()
        self.game.play_on()
        self.save()

    def undo(self) -> None:
        """Take back a person's last move and all that followed; with no person, the last move."""
        target = self._undo_target()
        if target is None:
            raise IllegalMove("there is no move to take back")
        self._reopen()
        self.rewind(target)
        self._fit_graph()
        self.seated_at = [min(at, len(self.game.history)) for at in self.seated_at]
        self._clock_marks = {steps: times for steps, times in self._clock_marks.items() if steps <= target}
        if self.clock:
            times = self._clock_marks.get(target) or self.clock.banked  # a resumed game has no marks
            self.clock.banked = [left or self.clock.control.seconds for left in times]
        self.save()

    def seat(self, color: int, spec: Spec) -> None:
        """Change an engine or its settings."""
        root, name = self._record.root, ("PB", "PW")[color]
        if root.get(name) == self.name(color):
            root.set(name, spec)
        old, self.seats[color] = self.seats[color], spec
        if not (old and is_same_player(old, spec, self.game)):
            self.seated_at[color] = len(self.game.history)
        self.save()

    # Saving.

    def record(self) -> Record:
        record, clock = super().record(), self.clock
        root = record.root
        for name, seat in zip(SEAT_PROPERTIES, self.seats, strict=True):
            root.set(name, seat.anywhere() if seat else PERSON)
        root.set("MPSEED", self.seed)
        root.set("MPGRAPH", _written(self.chances))
        root.set("MPLEADS", _written(self.leads) if any(lead is not None for lead in self.leads) else None)
        root.set("MPSEATED", *self.seated_at)
        if clock:
            root.set("MPCLOCK", clock.control, f"{clock.left(BLACK):.2f}", f"{clock.left(WHITE):.2f}")
            root.set("TM", f"{clock.control.seconds:g}")
            root.set("OT", f"{clock.control.increment:g} fischer" if clock.control.increment else None)
        else:
            root.set("MPCLOCK")
        if self.in_doubt:
            record.result = None
        if self.score:
            self._mark_territory(((), ()) if self.in_doubt else self.score.territory)
        return record

    def save(self) -> None:
        """A game that has not begun gets no file."""
        if self.game.history or self.file.path:
            try:
                self._write(self.file)
            except OSError as error:
                self.save_error = f"{error.strerror}: {error.filename}"

    def save_as(self, file: SaveFile) -> None:
        """Save there from now on. Raises OSError, and then goes on with the old file."""
        self._write(file)
        self.file = file

    def close(self) -> list[str]:
        """Stop the clock and save, somewhere else if need be. Returns what to tell the user."""
        if self.clock:
            self.clock.run(None)
        self.save()
        lines = [f"{self.ending.describe(self.game.sides)}."] if self.ending else []
        if self.score and self.in_doubt:
            lines = [f"{self.score.open_border}, so the game is unfinished."]
        if self.save_error:
            lines.append(f"Could not save ({self.save_error}).")
            if not self._rescue():
                return [*lines, "Here is the game as SGF:", *self.record().text().splitlines()]
        return [*lines, f"Saved to {self.file.path}"] if self.file.path else lines

    def _rescue(self) -> bool:
        usual = SaveFile.in_games_folder(self.game.name)
        for make in (lambda: usual, lambda: SaveFile(Path(tempfile.gettempdir(), usual.wanted.name))):
            try:
                self.save_as(make())
            except OSError:
                continue
            return True
        return False

    def _write(self, file: SaveFile) -> None:
        self.notice = file.write(self.record().text()) or self.notice
        self.save_error = None

    @property
    def _ended_early(self) -> bool:
        return self.ending is not None and self.ending.result[2:3].upper() in WAYS

    def _reopen(self) -> None:
        if self.score:
            self._mark_territory(((), ()))
        self.ending = self.score = self.chances[-1] = self.leads[-1] = None

    def _fit_graph(self) -> None:
        count = len(self.game.history) + 1
        for series in (self.chances, self.leads):
            series[:] = series[:count] + [None] * (count - len(series))

    def _mark_territory(self, territory: Sequence[Collection[str]]) -> None:
        last = self._record.follow(self.game)
        for name, points in zip(TERRITORY_PROPERTIES, territory, strict=True):
            self._record.set_points(last, name, sorted(points))

    def _undo_target(self) -> int | None:
        for index, step in reversed(list(enumerate(self.game.steps))):
            if not isinstance(step, Turn) or (step.move == PASS and not self.game.may_pass):
                continue  # nobody chose it
            if step.color in self.people or not self.people:
                return index
        return None


@dataclass
class Series:
    """The running score of two players who change colours after each game."""

    length: int = 1
    number: int = 1  # of the game on the board
    _rewards: dict[int, float] = field(default_factory=dict)  # the first player's, by game

    @property
    def colors(self) -> tuple[int, int]:
        """The first player's in this game, and the second's."""
        return (BLACK, WHITE) if self.number % 2 else (WHITE, BLACK)

    @property
    def points(self) -> tuple[float, float]:
        first = sum(self._rewards.values())
        return first, len(self._rewards) - first

    def note(self, ending: Ending | None) -> None:
        """Set this game's result, or with None take it back."""
        self._rewards.pop(self.number, None)
        if ending:
            self._rewards[self.number] = reward_for(self.colors[0], ending.black_reward)

    def next_game(self) -> None:
        self.number += 1
        self.length = max(self.length, self.number)
