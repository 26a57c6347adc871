"""SGF text to trees and back. It reads what programs really write, and writes FF[4]."""

import re
from collections.abc import Iterator

from .errors import MAX_NODES, MAX_VALUES, Fault
from .node import Node, escape, unescape

# Every repetition below is possessive, so no text can make a match go back over old ground.
# Only characters and atomic groups that capture nothing are repeated so. With any other group, Python
# before 3.11.5 goes on from the wrong place, and some later versions lose the captures.
_NAME = r"[A-Za-z][A-Za-z0-9_]{0,63}+"
# Chat is often saved as `C[ann [3k]: hi]`. Such a `]` is text, since no SGF could go on that way.
_BRACKETS = rf"\[[^\[\]\\]*+\](?!\s*+(?:[\[;()]|{_NAME}\s*+\[|\Z))"
_TEXT = rf"[^\[\]\\]*+(?>(?:\\.|{_BRACKETS}|\[)[^\[\]\\]*+)*+"
# FF[1] lets a property such as `Marked` go without a value. A move cannot, and nor can a word of prose.
_BARE = r"(?![BW][a-z]*+\b)(?>[A-Z][a-z]{0,31}+){1,2}+(?=\s*+[;()]|\s++[A-Z])"
_PROPERTY = rf"(?:{_NAME}(?>\s*+\[{_TEXT}\])++|{_BARE})"

_VALUE = re.compile(rf"\[({_TEXT})\]", re.DOTALL)
_GAME_START = re.compile(
    rf"\(\s*+(?:;\s*+(?:[;()]|(?>{_BARE}\s*+){{0,9}}+{_NAME}\s*+\[)|(?=[A-Z]){_NAME}\[|\(\s*+;)"
)
_TO_PARENTHESIS = re.compile(rf"[^()\[]*+(?>\[{_TEXT}\][^()\[]*+)*+(.?)", re.DOTALL)
_MORE_NODES = re.compile(rf"[\s)]*+(?=;\s*+{_NAME}\[)")
_ROOT = re.compile(rf"\(\s*+;?(?>\s*+(?!GM\[|FF\[|SZ\[){_PROPERTY})*+\s*+(?:GM|FF|SZ)\[", re.DOTALL)
_FIRST_NODE = re.compile(rf"[(\s]*+;?(?>\s*+{_PROPERTY})*+", re.DOTALL)
_TOKEN = re.compile(
    # Nearly all of a record is plain moves, so a token starts with a whole run of them.
    r"\s*+((?>;[BW]\[[a-z][a-z]\]\s*+(?!\[)){0,1000}+)"
    rf"(?:({_NAME})\s*+\[({_TEXT})\]((?>\s*+\[{_TEXT}\])*+)"
    rf"|([;()])|({_BARE})"
    rf"|((?:{_NAME}\s*+)?\[.*+|[^;()\[\s]++)|\Z)",
    re.DOTALL,
)
_STRAY = 7  # the group for what is no part of SGF
LETTERS = "abcdefghijklmnopqrstuvwxyz"
POINTS = {column + row: (column + row,) for column in LETTERS for row in LETTERS}  # shared, to save memory
_LINE_WIDTH = 72


def holds_game(text: str) -> bool:
    return _GAME_START.search(text) is not None


def find_games(text: str) -> Iterator[tuple[int, int]]:
    """Where each game starts and ends. Only parentheses and brackets are looked at."""
    offset, trust_nesting = 0, True
    while found := _GAME_START.search(text, offset):
        start = found.start()
        offset, closed = _game_end(text, start, trust_nesting)
        if trust_nesting and not closed:  # a `)` is missing, so later games may look like variations
            trust_nesting = False
            offset, _ = _game_end(text, start, trust_nesting)
        yield start, offset


def _game_end(text: str, start: int, trust_nesting: bool) -> tuple[int, bool]:
    """The offset after the game, and whether its parentheses closed."""
    depth = 0
    for count, found in enumerate(_TO_PARENTHESIS.finditer(text, start)):
        if count > 2 * MAX_NODES and not trust_nesting:
            raise Fault(_too_many_nodes(), start)
        if count > 2 * MAX_NODES:
            break
        if found[1] == "(":
            if depth and not trust_nesting and _ROOT.match(text, found.start(1)):
                return found.start(1), False
            depth += 1
        elif found[1] != ")":
            break
        elif depth > 1:
            depth -= 1
        elif not _MORE_NODES.match(text, found.end(), found.end() + 200):
            return found.end(), True
    return len(text), False


def parse_first_node(text: str, start: int, end: int) -> Node:
    """A game's details, without the cost of its moves."""
    found = _FIRST_NODE.match(text, start, end)
    return parse(text, start, found.end() if found else start)[0]


def parse(text: str, start: int, end: int) -> tuple[Node, Fault | None]:
    """One game's tree, and the first fault in its text. What cannot be read is kept in `UNREAD`."""
    top = node = Node()
    branches: list[Node] = []
    open_node = False  # whether a property belongs to `node`, or needs a node that lacks its `;`
    nodes = values = 0
    fault = None
    names: dict[str, str] = {}
    repeated: dict[tuple[Node, str], list[str]] = {}
    for token in _TOKEN.finditer(text, start, end):
        moves, name, first, others, mark, bare, stray = token.groups()
        if bare:
            name, first = bare, ""
        if moves:
            open_node = True
            for move in moves[1:].split(";"):
                node = _next_node(node, branches) if node.children else Node(node)
                node.properties[move[0]] = POINTS[move[2:4]]
                nodes += 1
        if name:
            if name not in names:
                names[name] = _modern_name(name)
            name = names[name]
            if not open_node or (name in ("B", "W") and node.is_move):
                node, open_node, nodes = _next_node(node, branches), True, nodes + 1
            values += 1 + others.count("]") if others else 1
            if values > MAX_VALUES:
                raise Fault(f"a game may hold {MAX_VALUES:,} values, and this one has more", token.start())
            found = (first, *_VALUE.findall(others)) if others else (first,)
            if others or "]" in first:
                found = tuple(map(_escape_brackets, found))
            if name in node.properties:
                repeated.setdefault((node, name), []).extend(found)
            else:
                node.properties[name] = found
        elif mark:
            open_node = mark == ";"
            if open_node:
                node, nodes = _next_node(node, branches), nodes + 1
            elif mark == "(":
                branches.append(node)
            elif len(branches) > 1:  # a spare `)` leaves the line where it is
                node = branches.pop()
        elif stray and stray.strip("\0\x1a\ufeff,"):
            fault = _stray(stray, token.start(_STRAY))
            break
        if nodes > MAX_NODES or len(branches) > MAX_NODES:
            raise Fault(_too_many_nodes(), token.start())
    for (owner, name), more in repeated.items():
        owner.properties[name] += tuple(more)
    root = top.children[0] if len(top.children) == 1 else top
    root.parent = None
    if fault:
        root.set("UNREAD", *root.values("UNREAD"), text[fault.offset : end])
    return root, fault


def _too_many_nodes() -> str:
    return f"a game may have {MAX_NODES:,} nodes, and this one has more"


def _next_node(parent: Node, branches: list[Node]) -> Node:
    node = Node(parent)
    # In FF[1] a game goes on after its variations, outside any parenthesis of its own.
    if len(parent.children) > 1 and branches[-1] is not parent:
        parent.children.insert(0, parent.children.pop())
    return node


def _modern_name(name: str) -> str:
    """FF[1] pads a name with small letters, as in `SiZe`. Typed by hand, it may have only those."""
    return re.sub("[^A-Z]", "", name) or re.sub("[^A-Z]", "", name.upper())


def _escape_brackets(value: str) -> str:
    if "]" in value.replace("\\\\", "").replace("\\]", ""):
        return escape(unescape(value))
    return value


def _stray(text: str, offset: int) -> Fault:
    if "[" not in text:
        return Fault(f"{text[:20]!r} is neither a property nor part of a value", offset)
    closed = _VALUE.match(text, text.index("["))
    return Fault(f"the value at {text[:20]!r} has no {'name' if closed else 'closing ]'}", offset)


def write(root: Node) -> str:
    parts: list[str] = []
    column = 0
    waiting: list[Node | None] = [root]  # None stands for a `)` that is owed
    while waiting:
        node = waiting.pop()
        if node is None:
            parts.append(")")
            continue
        parts.append("\n(" if parts else "(")
        column = 0
        waiting.append(None)
        while True:
            if column > _LINE_WIDTH:
                parts.append("\n")
                column = 0
            parts.append(";")
            for name, values in node.properties.items():
                parts.append(f"{name}[{']['.join(values)}]")
                column += len(parts[-1]) + 1
            if len(node.children) != 1:
                break
            column += _LINE_WIDTH * (node is root)
            node = node.children[0]
        waiting += node.children[::-1]
    return "".join(parts) + "\n"
