"""Moving about in a record as a reader does: along one line, and from one variation to the next."""

from itertools import pairwise

from .cursor import Cursor
from .errors import BadRecord
from .node import Node
from .record import Record


class Browser:
    """It remembers the branch last taken at each fork, and stops short of a broken move without raising."""

    def __init__(self, record: Record) -> None:
        self.record, self.cursor = record, Cursor(record)
        self.broken: dict[Node, str] = {}  # the nodes found so far that cannot be entered, and why
        self._taken: dict[Node, Node] = {}

    @property
    def node(self) -> Node:
        return self.cursor.node

    @property
    def on_main_line(self) -> bool:
        return len(self._main_part()) == len(self.cursor.path)

    @property
    def moves_on_main_line(self) -> int:
        """How many moves the way here shares with the main line."""
        return sum(node.is_move for node in self._main_part())

    def branches(self, node: Node) -> list[Node]:
        """The children, but for an empty one that only marks where a line ends."""
        return [child for child in node.children if child.properties or child.children]

    def next_of(self, node: Node) -> Node | None:
        """The child that the line goes on with."""
        if not node.children or node in self.broken:
            return None
        child = self._taken.get(node)
        child = child if child is not None and child.parent is node else node.children[0]
        return child if child.properties or child.children else None

    def line(self) -> list[Node]:
        """From the root, through `node`, to the end."""
        nodes = self.cursor.path[:]
        while (child := self.next_of(nodes[-1])) is not None:
            nodes.append(child)
        return nodes

    def go_to(self, node: Node) -> str | None:
        """Returns why it stopped short, if it did."""
        path = node.path()
        for parent, child in pairwise(path):
            if len(parent.children) > 1:
                self._taken[parent] = child
        try:
            self.cursor.go_to(node)
        except BadRecord as error:
            self.broken[path[len(self.cursor.path)]] = str(error)
            return str(error)
        return None

    def step(self, nodes: int) -> str | None:
        line = self.line()
        return self.go_to(line[max(0, min(len(self.cursor.path) - 1 + nodes, len(line) - 1))])

    def to_move_number(self, number: int, main_line: bool = False) -> str | None:
        line = self.record.main_line() if main_line else self.line()
        stops = [line[0], *(node for node in line if node.is_move)]
        return self.go_to(stops[min(number, len(stops) - 1)])

    def to_main_line(self) -> str | None:
        """Leave a variation, for the move that it stands in for."""
        fork = self._main_part()[-1]
        self._taken.pop(fork, None)
        return self.go_to(self.next_of(fork) or fork)

    def stay_in_record(self) -> None:
        """Step back out of any nodes that have been taken out of the tree."""
        cut = next((parent for parent, child in pairwise(self.cursor.path) if child.parent is None), None)
        self.go_to(cut or self.node)

    def switch(self, step: int) -> bool:
        """Take the next variation, or with -1 the one before. Returns whether there is a fork to do it at.

        That is this move's own fork, else the one straight ahead, else the nearest one behind.
        """
        path, number = self.cursor.path, self.cursor.move_number
        behind = (node for node in reversed(path[:-1]) if len(node.children) > 1)
        fork = next(behind, None)
        if len(self.node.children) > 1 and (fork is None or fork is not self.node.parent):
            fork = self.node
        if fork is None:
            return False
        choices, taken = self.branches(fork), self.next_of(fork)
        if not choices:
            return False
        index = choices.index(taken) if taken in choices else -1
        self._taken[fork] = choices[(index + step) % len(choices)]
        if fork is not self.node:
            self.go_to(self._taken[fork])
            if number > self.cursor.move_number:
                self.to_move_number(number)
        return True

    def play(self, move: str) -> bool:
        """Try a move. Returns whether it is new to the record; raises IllegalMove."""
        known = self.cursor.find(move)
        self.go_to(known or self.cursor.play(move))
        return known is None

    def delete(self) -> None:
        """Take this node and all after it out of the record."""
        node = self.node
        if self.cursor.back():
            node.detach()

    def _main_part(self) -> list[Node]:
        return [
            ours
            for ours, main in zip(self.cursor.path, self.record.root.onward(), strict=False)
            if ours is main
        ]
