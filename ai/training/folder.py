"""Everything that a training run stores. Each file is written whole or not at all."""

import contextlib
import gzip
import json
import secrets
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ...games import BadOption, UserError
from ...sgf import write_atomic
from .selfplay import PlayedGame

FORMAT = 1
BLOCKS, CHANNELS = 4, 32


@dataclass(frozen=True)
class Round:
    number: int  # from 1; network 0 is the untrained one
    games: int  # of self-play so far, and their positions
    positions: int
    policy_loss: float
    value_loss: float
    score: float  # of this round's network against the best before it
    match_games: int
    elo: float  # above network 0, by the chain of matches
    promoted: bool


@dataclass
class Run:
    game: str
    blocks: int
    channels: int
    options: dict  # of the game, as last given
    rounds: list[Round] = field(default_factory=list)

    @property
    def best(self) -> Round | None:
        return next((each for each in reversed(self.rounds) if each.promoted), None)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.checkpoint, self.best = path / "learner.pt", path / "best.onnx"
        self._run, self._games = path / "run.json", path / "games"

    def open(self, game: str, options: dict, blocks: int | None, channels: int | None) -> Run:
        """The run that is stored here, or a new one. Options that are given replace the stored ones."""
        if not self._run.exists():
            if self.path.is_dir() and any(not each.name.startswith(".") for each in self.path.iterdir()):
                raise UserError(f"{self.path} holds other files; give --out a new or empty folder")
            return Run(game, blocks or BLOCKS, channels or CHANNELS, options)
        run = self.read()
        if run.game != game:
            raise BadOption(f"{self.path} holds a run for {run.game}; give --out another folder for {game}")
        if (blocks or run.blocks, channels or run.channels) != (run.blocks, run.channels):
            raise BadOption(
                f"the network in {self.path} has {run.blocks} blocks of {run.channels} channels; "
                "give --out another folder for another shape"
            )
        run.options |= options
        return run

    def read(self) -> Run:
        with reading(self._run):
            stored = json.loads(self._run.read_bytes())
            if stored.pop("format") > FORMAT:
                raise UserError(f"{self._run} needs a newer mctsplay")
            rounds = [Round(**each) for each in stored["rounds"]]
            return Run(**stored | {"rounds": rounds, "options": dict(stored["options"])})

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Makes the folder, if need be."""
        from filelock import FileLock, Timeout

        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / ".lock").acquire(blocking=False)
        except Timeout:
            raise UserError(f"another run is training in {self.path}; give --out another folder") from None
        with lock:
            yield

    def save(self, run: Run) -> None:
        write_atomic(self._run, json.dumps({"format": FORMAT} | asdict(run), indent=1))
        for folder in (self._games, self.network(0).parent):
            folder.mkdir(exist_ok=True)

    def network(self, number: int) -> Path:
        return self.path / "networks" / f"{number:03}.onnx"

    def save_games(self, records: list[PlayedGame], games_before: int) -> None:
        """The names sort by age, and their random part lets two folders' games be poured together."""
        content = gzip.compress(json.dumps(records, separators=(",", ":")).encode(), 3)
        write_atomic(self._games / f"{games_before:09}-{secrets.token_hex(4)}.json.gz", content)

    def games(self) -> Iterator[tuple[Path, list[PlayedGame]]]:
        for path in sorted(self._games.glob("[0-9]*.json.gz")):
            with reading(path):
                records = json.loads(gzip.decompress(path.read_bytes()))
            yield path, records


@contextlib.contextmanager
def reading(path: Path) -> Iterator[None]:
    """Names the file whose content turns out to make no sense, in whichever way."""
    try:
        yield
    except Exception as error:
        if type(error) is UserError or getattr(error, "strerror", None):
            raise
        raise UserError(f"{path} is damaged; mend it or move it away ({error!s:.100})") from None
