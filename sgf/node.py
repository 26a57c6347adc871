"""The tree of a record. Nothing here knows a game, and nothing recurses."""

import re
from collections.abc import Iterator

Properties = dict[str, tuple[str, ...]]

_ESCAPE = re.compile(r"\\(?:\r\n|\n\r|[\r\n]|(.))", re.DOTALL)  # before a line break, it removes the break
_LINE_BREAK = re.compile(r"\r\n|\n\r|\r")


def escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace("]", "\\]")


def unescape(value: str) -> str:
    if "\\" in value:
        value = _ESCAPE.sub(r"\1", value)
    return _LINE_BREAK.sub("\n", value) if "\r" in value else value


class Node:
    """A move or a setup, with its notes. The first child goes on with the line; the rest are variations.

    `properties` holds values as the file spells them, escapes included, so that saving changes nothing
    in one that we do not understand. `get`, `values` and `set` deal in plain text.
    """

    __slots__ = ("children", "parent", "properties")

    def __init__(self, parent: "Node | None" = None) -> None:
        """A new last child of `parent`."""
        self.properties: Properties = {}
        self.children: list[Node] = []
        self.parent = parent
        if parent is not None:
            parent.children.append(self)

    def __contains__(self, name: str) -> bool:
        return name in self.properties

    def get(self, name: str) -> str | None:
        """The first value."""
        values = self.properties.get(name)
        return unescape(values[0]) if values else None

    def values(self, name: str) -> list[str]:
        return [unescape(value) for value in self.properties.get(name, ())]

    def line_of_text(self, name: str) -> str | None:
        """The first value that is not blank, trimmed and on one line, as names and results are read."""
        texts = (re.sub(r"[\n\t\v\f]", " ", value).strip() for value in self.values(name))
        return next(filter(None, texts), None)

    def set(self, name: str, *values: object) -> None:
        """Give the property these values. With none, or None, it is removed."""
        if kept := tuple(escape(str(value)) for value in values if value is not None):
            self.properties[name] = kept
        else:
            self.properties.pop(name, None)

    @property
    def comment(self) -> str:
        return "\n".join(self.values("C"))

    @comment.setter
    def comment(self, text: str) -> None:
        self.set("C", text or None)

    @property
    def is_move(self) -> bool:
        return "B" in self.properties or "W" in self.properties

    def path(self) -> "list[Node]":
        """The nodes from the root to this one."""
        nodes: list[Node] = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]

    def onward(self) -> "Iterator[Node]":
        """This node, then the first child of each in turn."""
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node

    def walk(self) -> "Iterator[Node]":
        """This node and all below it, in the order that a file has them."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.children[::-1]

    def promote(self) -> None:
        """Make the line through this node the main line. The old one becomes a variation."""
        for node in self.path():
            if node.parent is not None and node.parent.children[0] is not node:
                node.parent.children.remove(node)
                node.parent.children.insert(0, node)

    def detach(self) -> None:
        """Take this node and all below it out of the tree."""
        if self.parent is not None:
            self.parent.children.remove(self)
            self.parent = None
