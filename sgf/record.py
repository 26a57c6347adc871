"""One game's tree, read as moves and stones of that game."""

import contextlib
import datetime
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, Self

from ..games import BLACK, NOBODY, WHITE, BadOption, Game, IllegalMove, Setup, Turn, create
from . import dialects, grammar
from .errors import MAX_SETUPS, BadRecord
from .node import Node

MOVE_NAMES = ("B", "W")
SETUP_NAMES = {"AE": NOBODY, "AB": BLACK, "AW": WHITE}
_WHOLE_BOARD = frozenset((*SETUP_NAMES, "PL", "TB", "TW"))


class Record:
    """A game with its variations. `Cursor` gives the position at any of its nodes.

    Private properties go on `root` like any other: `record.root.set("MPSEED", 7)`. Name them with up to
    eight capitals, starting with MP; some programs read only the first two.
    """

    def __init__(self, root: Node, game: str | None = None, source: str = "the record") -> None:
        """`game` overrides what the root says. `source` is how errors name this record."""
        self.root, self.source = root, source
        self.damage: str | None = None  # why only the start of the text could be read
        try:
            self.game_name, note = (game, None) if game else dialects.which_game(root)
            options = dialects.game_options(root, self.game_name)
            self._empty = _empty_board(self.game_name, dialects.handicap(root), **options)
        except (BadRecord, BadOption) as error:
            raise BadRecord(f"{source}: {error}") from None
        self.guess = note and f"{source} {note}"  # why it may be another game than `game_name`
        self._standardise_root()

    @classmethod
    def from_game(
        cls, game: Game, black: str | None = None, white: str | None = None, result: str | None = None
    ) -> Self:
        """A new record, dated today, of `game` as far as it has gone."""
        root = Node()
        dialects.describe(root, game)
        root.set("AP", f"{dialects.APPLICATION}:{_version()}")
        root.set("PB", black)
        root.set("PW", white)
        root.set("DT", datetime.date.today().isoformat())
        root.set("RE", result)
        record = cls(root, game.name)
        if game.steps and isinstance(game.steps[0], Setup):
            record._write_setup(root, game.steps[0])
        record.follow(game)
        return record

    def __reduce__(self) -> tuple[Any, ...]:
        # As text, because pickling and copying recurse into a tree.
        return _from_text, (self.text(), self.game_name, self.source)

    def text(self) -> str:
        respell_all = self._empty.dialect.names_points
        for node in self.root.walk():
            move = node.properties.get("B") or node.properties.get("W") or ()
            if respell_all or len(move) > 1 or any(value not in grammar.POINTS for value in move):
                with contextlib.suppress(IllegalMove):  # a broken move is kept as it was written
                    self._respell(node)
        return grammar.write(self.root)

    # Details. Each is None where the record does not say.

    @property
    def black(self) -> str | None:
        return self.root.line_of_text("PB")

    @property
    def white(self) -> str | None:
        return self.root.line_of_text("PW")

    def player(self, color: int) -> str | None:
        """The name, with the rank if there is one."""
        name, rank = (self.white if color else self.black), self.root.line_of_text(f"{MOVE_NAMES[color]}R")
        return f"{name} ({rank})" if name and rank else name

    @property
    def komi(self) -> float | None:
        return None if self._empty.komi is None else dialects.komi(self.root)

    @property
    def result(self) -> str | None:
        return self.root.line_of_text("RE")

    @result.setter
    def result(self, result: str | None) -> None:
        self.root.set("RE", result)

    # Reading the tree.

    def new_game(self) -> Game:
        """The game before any node, even before the root's handicap stones."""
        return self._empty.copy()

    def main_line(self) -> list[Node]:
        """From the root. Some of the nodes may hold no move."""
        return list(self.root.onward())

    def turn(self, node: Node) -> Turn | None:
        """The node's move. Raises IllegalMove if it is no point of the board."""
        for color, name in enumerate(MOVE_NAMES):
            if name in node:
                first, *others = {dialects.read_move(value, self._empty) for value in node.values(name)}
                if others:
                    raise IllegalMove(f"{name} holds {len(others) + 1} points, but a move is one")
                return Turn(color, first)
        return None

    def points(self, node: Node, name: str) -> list[str]:
        """The points that a property such as AB or TW lists."""
        return [self._empty.move_at(point) for point in dialects.read_points(node.values(name), self._empty)]

    def stones(self, node: Node) -> dict[str, int]:
        """What the node sets up, as `Game.set_up` takes it."""
        named = ((name, color) for name, color in SETUP_NAMES.items() if name in node)
        return {point: color for name, color in named for point in self.points(node, name)}

    def labels(self, node: Node) -> dict[str, str]:
        """The text that the node puts on points. FF[1] lists only the points, for a, b, c and so on."""
        lettered = zip(filter(None, node.values("L")), grammar.LETTERS, strict=False)
        pairs = [*lettered, *(value.partition(":")[::2] for value in node.values("LB") if value)]
        return {self._empty.move_at(dialects.read_point(point, self._empty)): text for point, text in pairs}

    def check_setups(self) -> None:
        """Refuse a record that would be slow to replay, as each set-up takes a pass over the whole board."""
        waiting = [(self.root, 0)]
        while waiting:
            node, count = waiting.pop()
            count += not _WHOLE_BOARD.isdisjoint(node.properties)
            if count > MAX_SETUPS:
                raise BadRecord(
                    f"{self.source}: a line of play may have {MAX_SETUPS} nodes that set up stones, the turn"
                    " or territory, and this one has more"
                )
            for child in node.children:
                waiting.append((child, count))

    def changes_position(self, node: Node) -> bool:
        return node.is_move or any(name in node for name in SETUP_NAMES)

    # Changing it.

    def set_points(self, node: Node, name: str, moves: list[str]) -> None:
        node.set(name, *(dialects.letters(self._empty.point_of(move)) for move in moves))

    def find_move(self, node: Node, turn: Turn) -> Node | None:
        """The node where the record goes on from `node` with this move."""
        for child in self._continuations(node):
            with contextlib.suppress(IllegalMove):
                if self.turn(child) == turn:
                    return child
        return None

    def add_move(self, node: Node, turn: Turn) -> Node:
        """The node for this move after `node`: the one already there, or else a new last variation."""
        child = self.find_move(node, turn)
        if child is None:
            while len(node.children) == 1 and self._only_notes(node.children[0]):
                node = node.children[0]
            child = self._new_child(node)
            self.set_points(child, MOVE_NAMES[turn.color], [turn.move])
        return child

    def follow(self, game: Game) -> Node:
        """Make `game` the main line, and return its last node. Call it after each move or undo.

        Whatever was there before stays, as variations. The game must have started from this record.
        """
        last = self.main_line()[-1]
        if not last.properties and last.parent is not None and len(last.parent.children) > 1:
            last.detach()  # the end that an earlier undo marked
        node = self.root
        for index, step in enumerate(game.steps):
            if isinstance(step, Turn):
                node = self.add_move(node, step)
            elif step.stones and (index or self.stones(node) != step.stones):
                known = (child for child in self._continuations(node) if self.stones(child) == step.stones)
                node = next(known, None) or self._write_setup(self._new_child(node), step)
        node.promote()
        if any(self.changes_position(later) for later in node.onward() if later is not node):
            # After an undo, an empty node ends the main line here and keeps the rest as a variation.
            Node(node).promote()
        return node

    def _new_child(self, node: Node) -> Node:
        """A node to fill: the empty one that ends the line here, if there is one."""
        blanks = (child for child in node.children if not child.properties and not child.children)
        return next(blanks, None) or Node(node)

    def _only_notes(self, node: Node) -> bool:
        return bool(node.properties) and not self.changes_position(node) and "PL" not in node

    def _continuations(self, node: Node) -> Iterator[Node]:
        """The next nodes that change the position, looking past those that only hold notes."""
        waiting = node.children[::-1]
        while waiting:
            child = waiting.pop()
            if self.changes_position(child):
                yield child
            else:
                waiting += child.children[::-1]

    def _write_setup(self, node: Node, setup: Setup) -> Node:
        stones = (self.stones(node) if node is self.root else {}) | dict(setup.stones)
        for name, color in SETUP_NAMES.items():
            self.set_points(node, name, [move for move, stone in stones.items() if stone == color])
        node.set("PL", MOVE_NAMES[setup.to_move])
        return node

    def _standardise_root(self) -> None:
        """Give the root the form that other programs expect. Nothing that the record says is changed."""
        root, game = self.root, self._empty
        leading = {"FF": ("4",), "CA": ("UTF-8",), **dialects.board_properties(game)}
        root.properties = leading | root.properties | leading
        if root.is_move:  # the root stands for the start, so its move gets a node of its own
            later, root.children = root.children, []
            first = Node(root)
            first.children = later
            for child in later:
                child.parent = first
            first.properties = {name: root.properties.pop(name) for name in MOVE_NAMES if name in root}
        if self.changes_position(root):
            return
        if len(root.children) == 1 and root.children[0].properties.keys() in ({"AB"}, {"AB", "PL"}):
            second = root.children[0]  # Fox puts handicap stones here
            root.properties |= second.properties
            root.children = second.children
            for child in root.children:
                child.parent = root
        else:
            root.properties |= game.dialect.start

    def _respell(self, node: Node) -> None:
        """Write the node's points as pairs of small letters, and its pass as an empty value."""
        for name in SETUP_NAMES:
            if name in node and self._empty.dialect.names_points:
                self.set_points(node, name, self.points(node, name))
        if turn := self.turn(node):
            self.set_points(node, MOVE_NAMES[turn.color], [turn.move])


@lru_cache(maxsize=32)
def _empty_board(name: str, handicap: int, **options: Any) -> Game:
    """Shared by the games of a collection, so it is only ever copied."""
    game = create(name, **options)
    game.declare_handicap(handicap, compensated="rules" in options)
    return game


@cache
def _version() -> str:
    """Looking it up takes longer than a quick game."""
    from importlib.metadata import version

    return version("mctsplay")


def _from_text(text: str, game: str, source: str) -> Record:
    return Record(grammar.parse(text, 0, len(text))[0], game, source)
