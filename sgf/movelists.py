"""Records that are only a list of moves: transcripts, PGN, and a line of moves with spaces between."""

import contextlib
import re
from collections.abc import Iterator

from ..games import GAMES, PASS, Game, IllegalMove, create
from . import dialects
from .errors import MAX_LIST_LENGTH, MAX_PGN_DEPTH, BadRecord, Fault
from .node import Node
from .record import MOVE_NAMES, SETUP_NAMES, Record

USUAL_GAME = next(kind for kind in GAMES.values() if kind.dialect.transcripts)

_POINTS = {"1-0": "B+", "0-1": "W+", "1/2-1/2": "0", "½-½": "0", "0.5-0.5": "0"}
_SGF_RESULT = re.compile(r"(?i)[BW]\+.*|0|draw|void")
_TAG_VALUE = r'(?>[^"\\\n]|\\.|"(?![ \t]*+\])){0,1000}+'
_TAG = rf'\[[ \t]*+\w++[ \t]*+"{_TAG_VALUE}"[ \t]*+\]'
_TAGS = re.compile(rf'\s*+(?={_TAG})\W++(\w++)[ \t]*+"({_TAG_VALUE})"[ \t]*+\]')
_PGN_GAME = re.compile(rf"(?>{_TAG}\s*+)++(?>[^\[{{]++|\{{[^{{}}]*+\}}|(?!{_TAG})[\[{{])*+")
_TAG_NAMES = {
    "Black": "PB", "White": "PW", "Event": "EV", "Site": "PC", "Date": "DT", "Round": "RO",
    "BlackElo": "BR", "WhiteElo": "WR", "BlackRating": "BR", "WhiteRating": "WR",
}  # fmt: skip
_POINT = r"[a-z][0-9]{1,2}+"
_LINE = re.compile(r"[^\r\n]++")
_MOVES_START = re.compile(rf'(?i)[ \t"]*+(?:[0-9]++\.[ \t]*+)?(?:{_POINT}(?![a-z]{{3}})|pass\b)')
_TRANSCRIPT = re.compile(r"(?i)\b(?:[a-h][1-8]){4}")  # after a name or a number
# One game may run over several lines: with numbered moves, or with one or two moves a line.
_LATER_NUMBER = re.compile(rf"(?i)\s*+(?!1\.)[0-9]++\.++\s*+(?:{_POINT}|pass|--)(?!\S)")
_SHORT_LINE = re.compile(rf"(?i)\s*+(?:(?:{_POINT}|pass)(?!\S)\s*+){{1,2}}")
_TOKEN = re.compile(
    r"(?i)[\s,;\"\x1a]++|\{(?P<comment>[^{}]*+)\}|[#%](?P<remark>[^\r\n]*+)|[!?]++|\$[0-9]++"
    r"|(?P<result>1/2-1/2|[0-9]++[ \t]*+[-:][ \t]*+[0-9]++|\*|[-+][0-9]++)"
    rf"|[0-9]++\.++|(?P<count>[0-9]++)|(?P<point>{_POINT})|(?P<pass>pass|pa(?![a-z]{2})|ps|--|@@)|-"
    r"|(?<=[\s,;\"])(?P<words>[^\W\d_]{3}(?>(?![a-z][0-9])[^\r\n])*+)(?![^\r\n])"
    r"|(?P<open>\()|(?P<close>\))|(?P<stray>\S{1,20})"
)


def is_pgn(text: str) -> bool:
    return _TAGS.match(text) is not None and "(;" not in text[:100_000].replace("(;)", "")


def find_games(text: str) -> Iterator[tuple[int, int]]:
    """Where each game starts and ends: at its tags in PGN, or else one a line."""
    if re.search(rf"(?m)^[ \t]*+{_TAG}", text):
        yield from (found.span() for found in _PGN_GAME.finditer(text))
        return
    start = end = 0
    was_short = False
    for line in _LINE.finditer(text):
        if not (found := _MOVES_START.match(line[0]) or _TRANSCRIPT.search(line[0])):
            continue
        short = _SHORT_LINE.fullmatch(line[0]) is not None
        if not (end and (_LATER_NUMBER.match(line[0]) or (short and was_short))):
            if end:
                yield start, end
            start = line.start() + found.start()
        end, was_short = line.end(), short
    if end:
        yield start, end


def parse_tags(text: str, start: int, end: int) -> Node:
    root = _read_tags(text, start, end)[0]
    root.set("RE", _result(result_tag(root) or "", dialects.start_of(USUAL_GAME.name)))
    return root


def result_tag(root: Node) -> str | None:
    """A PGN game's result in the file's own words."""
    tags = (tag.partition(":") for tag in root.values("PGN"))
    return next((value.strip() or None for name, _, value in tags if name == "Result"), None)


def _result(score: str, game: Game) -> str | None:
    """As SGF writes it, or None unless the score tells how the game ended. `game` is where its moves lead."""
    if _SGF_RESULT.fullmatch(score):
        return score
    score = re.sub(r"[-–:\s]+", "-", score.strip())
    if score not in _POINTS:
        return game.read_score(score)
    outcome = None if game.ends_with_count else game.outcome()  # which may add the margin
    return outcome if outcome and outcome.startswith(_POINTS[score]) else _POINTS[score]


def _read_tags(text: str, start: int, end: int) -> tuple[Node, int]:
    root, others = Node(), []
    while tag := _TAGS.match(text, start, end):
        name, value, start = tag[1], re.sub(r"\\(.)", r"\1", tag[2]), tag.end()
        if name in _TAG_NAMES and _TAG_NAMES[name] not in root:
            root.set(_TAG_NAMES[name], value.replace(".", "-") if name == "Date" else value)
        else:
            others.append(f"{name}:{value}")
    root.set("PGN", *others)
    return root, start


def parse(text: str, start: int, end: int, name: str | None) -> tuple[Node, Fault | None]:
    """One game's tree, as far as its moves are legal, and the fault that stopped it."""
    if end - start > MAX_LIST_LENGTH:
        raise Fault(
            f"a game's list of moves may have {MAX_LIST_LENGTH:,} characters, and this has more", start
        )
    root, start = _read_tags(text, start, end)
    if any(tag.startswith(("FEN:", "Setup:1", "SetUp:1")) for tag in root.values("PGN")):
        raise Fault("PGN that starts from a set position is not read", start)
    game = _board_for(name or USUAL_GAME.name, text[start:end])
    root.properties |= dialects.board_properties(game)
    node, counts = root, []
    outer: list[tuple[Node, Game]] = []  # where each open variation goes back to
    comments: dict[Node, list[str]] = {}
    fault = None
    for token in _TOKEN.finditer(text, start, end):
        kind = token.lastgroup
        if len(outer) > MAX_PGN_DEPTH:
            raise Fault(f"variations may be {MAX_PGN_DEPTH} deep, and these are deeper", token.start())
        try:
            if kind in ("point", "pass"):
                node = _play(game, node, token[0] if kind == "point" else PASS)
            elif kind in ("comment", "remark", "words"):
                comments.setdefault(node, []).append(token[kind].strip())
            elif kind in ("result", "count"):
                counts += [] if outer else [token[0]]
            elif kind == "open" and node.parent is not None:
                outer.append((node, game))
                node, game = node.parent, game.copy()
                game.undo()
            elif kind == "close" and outer:
                node, game = outer.pop()
            elif kind is not None:
                raise IllegalMove(f"{token[0]!r} is not a move")
        except IllegalMove as error:
            hint = f" (it was read as {game.title}; for another game, use --game)"
            hint = "" if name or game.history else hint
            fault = Fault(f"move {len(game.history) + 1}: {error}{hint}", token.start())
            root.set("UNREAD", text[token.start() : end])
            break
    for owner, texts in comments.items():
        owner.comment = "\n".join(texts)
    tagged, written = result_tag(root), " ".join(counts)
    if written and not tagged:
        root.set("GC", f"Score as written: {written}")
    final = outer[0][1] if outer else game
    stated = _result(tagged or "", final) or _result(written, final)
    root.set("RE", stated)
    return root, fault


def _board_for(name: str, moves: str) -> Game:
    points = {point.lower() for point in re.findall(f"(?ai){_POINT}", moves)}
    columns = GAMES[name].columns.lower()
    needed = max((max(columns.find(point[0]) + 1, int(point[1:])) for point in points), default=0)
    sizes = GAMES[name].dialect.list_sizes
    return create(name, size=next((size for size in sizes if size >= needed), sizes[-1] if sizes else None))


def _play(game: Game, node: Node, move: str) -> Node:
    color = 1 - game.to_move if move != PASS and game.must_pass() else game.to_move
    if move == PASS and not game.may_pass and not game.is_over() and (reason := game.why_illegal(move)):
        raise IllegalMove(reason)
    game.force(color, move)
    child = Node(node)
    child.set(MOVE_NAMES[color], dialects.letters(game.point_of(move)))
    return child


def transcribe(record: Record) -> tuple[str, set[str]]:
    """The main line's moves on one line, and what that loses of the record."""
    record.check_setups()
    lost, game, turns = _details_of(record), record.new_game(), []
    # A list cannot hold set-up stones, so moves that rest on them are not replayed.
    set_up = any(_sets_up(record, node, game) for node in record.root.onward())
    if set_up:
        lost.add("setup stones (so the moves give another position)")
    try:
        for turn in filter(None, map(record.turn, record.root.onward())):
            if not set_up:
                if turn.color != game.to_move and not game.must_pass():
                    lost.add("who moved out of turn (so the moves give another position)")
                game.force(*turn)
            turns.append(turn)
    except IllegalMove as error:
        raise BadRecord(f"{record.source}, move {len(turns) + 1}: {error}") from None
    if game.dialect.transcripts:
        return "".join(turn.move for turn in turns if turn.move != PASS) + "\n", lost
    return " ".join(turn.move for turn in turns) + "\n", lost


def _sets_up(record: Record, node: Node, start: Game) -> bool:
    """The stones that every game of its kind begins with do not count."""
    if node is record.root and start.dialect.start:
        with contextlib.suppress(IllegalMove):
            stones = record.stones(node).items()
            return any(start.position.stone(start.encode(move)) != stone for move, stone in stones)
    return any(value.strip() for name in SETUP_NAMES for value in node.values(name))


def _details_of(record: Record) -> set[str]:
    """All that it holds beside the main line's stones and moves."""
    lost = {"the board size"} if GAMES[record.game_name].sizes else set()
    for node in record.root.walk():
        if len(node.children) > 1:
            lost.add("variations")
        for name in node.properties.keys() - {"B", "W", "AB", "AW", "AE", "PL", "FF", "CA", "GM", "SZ", "AP"}:
            lost.add("comments" if name == "C" else "game details" if node is record.root else "marks")
    return lost
