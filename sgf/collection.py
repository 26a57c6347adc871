"""A file of games. Opening it only finds where each game is; a game is parsed when it is asked for."""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path

from ..games import BadOption
from . import formats, grammar, movelists
from .errors import MAX_GAMES, BadRecord, Fault
from .node import Node
from .record import Record

_NOT_PROSE = " \t\r\n\0\x1a\ufeff)"


class Collection:
    """Games are counted from 1, as `--number` counts them."""

    def __init__(
        self,
        content: str | bytes,
        source: str = "the record",
        game: str | None = None,
        encoding: str | None = None,
    ) -> None:
        """`game` overrides what each game says that it is. `source` is how errors name the file."""
        self.source, self.game = source, game
        self.guessed_encoding: str | None = None
        if isinstance(content, bytes):
            formats.refuse_by_content(source, content)
            content, self.guessed_encoding = formats.decode(content, encoding)
        self._text = content
        self._opened: dict[int, Record] = {}
        self.is_sgf = not movelists.is_pgn(content) and grammar.holds_game(content)
        spans = grammar.find_games(content) if self.is_sgf else movelists.find_games(content)
        try:
            self._spans = list(itertools.islice(spans, MAX_GAMES + 1))
        except Fault as error:
            raise BadRecord(self._placed(source, error)) from None
        if len(self._spans) > MAX_GAMES:
            raise BadRecord(f"{source} has more than the limit of {MAX_GAMES:,} games; split it first")
        if not self._spans:
            formats.refuse_by_extension(source)
            cause = "no SGF, PGN or list of moves is in it" if content.strip() else "it is empty"
            raise BadRecord(f"{source} holds no game: {cause}")

    def __len__(self) -> int:
        return len(self._spans)

    def record(self, number: int = 1, partial: bool = False) -> Record:
        """The same object each time, so that `text` has the changes made to it.

        With `partial`, text that breaks off gives the game up to there, with `damage` set, and no error.
        """
        if number not in self._opened:
            self._opened[number] = self._read(number)
        record = self._opened[number]
        if record.damage and not partial:
            raise BadRecord(record.damage)
        return record

    def __iter__(self) -> Iterator[Record]:
        """Every game, holding on to none that `record` has not opened. A damaged one is an error."""
        for number in range(1, len(self) + 1):
            record = self._opened.get(number) or self._read(number)
            if record.damage:
                raise BadRecord(record.damage)
            yield record

    def details(self, number: int) -> Node:
        """The root's properties alone, quickly, for a list of the games."""
        if number in self._opened:
            return self._opened[number].root
        reader = grammar.parse_first_node if self.is_sgf else movelists.parse_tags
        try:
            return reader(self._text, *self._spans[number - 1])
        except Fault:
            return Node()

    def opening(self, number: int) -> str:
        """The start of a list of moves, which may be all that tells one from the next."""
        start, end = self._spans[number - 1]
        return "" if self.is_sgf or self._text[start] == "[" else self._text[start : min(end, start + 120)]

    def text(self) -> str:
        """Every game as SGF. One that cannot be read is copied as it stands, so that it is not lost."""
        return "".join(map(self._game_text, range(1, len(self) + 1)))

    def _game_text(self, number: int) -> str:
        try:
            return (self._opened.get(number) or self._read(number)).text()
        except BadRecord:
            if not self.is_sgf:
                raise
            start, end = self._spans[number - 1]
            return self._text[start:end] + "\n"

    def _read(self, number: int) -> Record:
        if not 1 <= number <= len(self):
            allowed = f"1 to {len(self):,}" if len(self) > 1 else "1"
            raise BadOption(f"--number must be {allowed} for {self.source}, not {number}")
        source = f"{self.source}, game {number}" if len(self) > 1 else self.source
        start, end = self._spans[number - 1]
        try:
            if self.is_sgf:
                root, fault = grammar.parse(self._text, start, end)
            else:
                root, fault = movelists.parse(self._text, start, end, self.game)
        except Fault as error:
            raise BadRecord(self._placed(source, error)) from None
        if prose := self._prose(number):
            root.set("NOTE", *root.values("NOTE"), *prose)
        record = Record(root, self.game, source)
        record.damage = fault and self._placed(source, fault)
        return record

    def _prose(self, number: int) -> list[str]:
        """The text before a game, and after the last."""
        start, end = self._spans[number - 1]
        before = self._text[self._spans[number - 2][1] if number > 1 else 0 : start]
        around = (before, self._text[end:] if number == len(self) else "")
        return [text.strip() for text in around if text.strip(_NOT_PROSE)]

    def _placed(self, source: str, fault: Fault) -> str:
        line = 1 + (self._text.count("\n", 0, fault.offset) or self._text.count("\r", 0, fault.offset))
        return f"{source}, line {line}: {fault.cause}"


def read(path: str | os.PathLike[str], game: str | None = None, encoding: str | None = None) -> Collection:
    """Open a file of SGF, Othello PGN or move lists. Raises BadRecord or OSError."""
    return Collection(formats.read_bytes(Path(path)), os.fspath(path), game, encoding)


def load(path: str | os.PathLike[str], game: str | None = None, number: int = 1) -> Record:
    """One game of a file. To write it back beside the file's other games, use `read`."""
    return read(path, game).record(number)
