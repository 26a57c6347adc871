"""Go for people and files."""

import contextlib
from collections.abc import Iterable, Mapping

from ..design import Design
from ..dialect import Dialect, Format
from ..errors import BadOption, IllegalMove
from ..game import Game, Point, Setup, Turn, check_rules, check_size, is_whole, listed
from ..position import BLACK, NOBODY, PASS_CODE, WHITE
from ..score import Score
from .board import BLACK_STONE, LARGEST, WHITE_STONE
from .dame import forced_connections
from .layout import Layout
from .life_and_death import judge, shared_points
from .passing import costly_codes, pointless_codes
from .position import NO_KO, GoPosition, stone_key
from .rules import RULE_SETS
from .score import divide, open_borders

MAX_KOMI = 1000
DIALECT = Dialect(
    number=1,
    size=19,
    rules={
        r"jap|jpn|^jp|kor|territory|日|韩|韓|한국": "japanese",
        r"tromp|^tt$": "tromp-taylor",
        r"^aga|^bga|american|french|whbn-1": "aga",
        r"^n\.?z\b|zealand|新西兰|新西蘭": "new-zealand",
        r"chin|^cn\b|^zh\b|whbn|中国|中國|중국": "chinese",
    },
    list_sizes=(9, 13, 19, 25),
    other_formats=(
        Format("a Tygem GIB record", rb"\s*\\HS", ".gib"),
        Format("a WBaduk NGF record", rb"(?:[^\n]*\n){12}PM[A-Z]{2}[BW]", ".ngf"),
        Format("a PandaNet UGF record", rb"\s*\[Header\]", ".ugf .ugi"),
        Format("an Ishi Go record", rb"(?:[^\n]*\n){0,20}BOARDSIZE \d", ".ishi"),
    ),
)
OPTION_HELP = {
    "komi": "points for White. Default 7.5 (japanese 6.5, new-zealand 7), or 0.5 with a handicap",
    "handicap": "Black's handicap stones, 2-9",
}


def handicap_points(size: int, count: int) -> list[Point]:
    """The fixed placement of the Go Text Protocol, in its order."""
    most = 0 if size < 7 else 9 if size % 2 and size > 7 else 4
    if not (is_whole(count) and 2 <= count <= most):
        allowed = f"0, or 2 to {most}," if most else "0"
        raise BadOption(f"handicap must be {allowed} on a {size}×{size} board, not {count!r}")
    near = 3 if size >= 13 else 2
    middle, far = size // 2, size - 1 - near
    corners = [(near, far), (far, near), (near, near), (far, far)]
    sides = [(near, middle), (far, middle), (middle, far), (middle, near)]
    if count > 4 and count % 2:
        return [*(corners + sides)[: count - 1], (middle, middle)]
    return (corners + sides)[:count]


def _check_komi(komi: float) -> float:
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        if abs(float(komi)) <= MAX_KOMI:
            return float(komi)
    raise BadOption(f"komi must be -{MAX_KOMI} to {MAX_KOMI}, not {komi!r}")


class Go(Game):
    name, title = "go", "Go"
    option_names = ("size", "komi", "handicap", "rules")
    rule_sets = tuple(RULE_SETS)
    sizes = range(2, LARGEST + 1)
    columns = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
    may_pass = True
    ends_with_count = True
    has_ko = True
    design = Design(squares=False)
    dialect = DIALECT
    example = "--size 9 --sims 5000"
    option_help = OPTION_HELP
    position: GoPosition

    _corrected: frozenset[int] | None = None  # the dead stones, when a person has said which they are
    _resumed: frozenset[int] = frozenset()  # the step counts at which `play_on` was called
    _given_steps = 0  # 1 when the first step is the handicap, which `undo` leaves

    def __init__(
        self,
        size: int | tuple[int, int] = 9,
        komi: float | None = None,
        handicap: int = 0,
        rules: str = "chinese",
    ) -> None:
        width, height = check_size(Go, size)
        self.rules = check_rules(Go, rules)
        self.rule_set = rule_set = RULE_SETS[rules]
        self.komi = (0.5 if handicap else rule_set.komi) if komi is None else _check_komi(komi)
        self.dead_stones_stay = rule_set.dead_stones_stay
        position = GoPosition(width=width, height=height, komi=self.komi, superko=rule_set.superko)
        position.suicide, position.dead_stones_stay = rule_set.suicide, rule_set.dead_stones_stay
        position.by_territory = not rule_set.by_area
        position.clear()
        super().__init__(position, width, height)
        if handicap:
            stones = handicap_points(width if width == height else 0, handicap)
            self.set_up({self.move_at(point): BLACK for point in stones}, WHITE)
            self._given_steps = 1
        self.declare_handicap(handicap or 0)

    @classmethod
    def code_at(cls, column: int, row: int, width: int) -> int:
        return (row + 1) * (width + 1) + column + 1

    @property
    def rule_title(self) -> str:
        return self.rule_set.title

    def declare_handicap(self, count: int, compensated: bool = True) -> None:
        self.handicap, self.compensated = count, compensated
        self._refresh_komi()

    def captures(self) -> tuple[int, int]:
        """How many stones Black has taken, and White."""
        return self.position.captures[BLACK], self.position.captures[WHITE]

    def tally(self, color: int) -> tuple[int, str]:
        return self.captures()[color], "taken"

    def undo(self) -> None:
        if len(self.steps) == self._given_steps:
            raise IllegalMove("there is no move to take back")
        super().undo()

    def rewind(self, step_count: int) -> None:
        before = len(self.steps)
        super().rewind(step_count)
        if step_count >= before:
            return
        self._corrected = None
        self._resumed = frozenset(count for count in self._resumed if count <= step_count)
        if step_count in self._resumed:
            self.position.passes = 0
        self._refresh_komi()

    def play_on(self) -> None:
        """Reopen a game that two passes ended; two more end it again.

        This adds no step, and a record needs no mark for it: a move forced after the end does the same.
        """
        if self.is_over():
            self.position.passes, self._corrected = 0, None
            self._resumed |= {len(self.steps)}
        self._refresh_komi()

    # The count.

    def score(self) -> Score:
        """The count if the game ended here. The first for a position runs playouts."""
        layout, by_area = Layout.of(self.position), self.rule_set.by_area
        dead = self._dead_codes()
        as_it_stands = self.rule_set.dead_stones_stay
        division = divide(layout, dead, set() if as_it_stands else shared_points(layout, dead))
        borders = [] if as_it_stands else open_borders(layout, division, judge(layout).owners)
        must_fill = set() if by_area else forced_connections(layout, division)
        black, white = division.living
        territory = [
            points if by_area else points - division.seki - must_fill for points in division.surrounded
        ]
        return Score(
            rules=self.rule_title,
            by_area=by_area,
            alive=self._named((black | white) - division.seki),
            dead=self._named(dead),
            seki=self._named((black | white) & division.seki),
            territory=(self._named(territory[BLACK]), self._named(territory[WHITE])),
            stones=(len(black), len(white)),
            captures=self.captures(),
            removed=(len(dead & layout.holding(WHITE_STONE)), len(dead & layout.holding(BLACK_STONE))),
            komi=self.komi or 0,
            compensation=self.compensation,
            must_fill=self._named(must_fill),
            gaps=self._named(point for border in borders for point in border.gap),
            at_stake=(
                sum(border.at_stake[BLACK] for border in borders),
                sum(border.at_stake[WHITE] for border in borders),
            ),
        )

    @property
    def dead(self) -> frozenset[str]:
        """The stones that the count takes off: found by playouts, unless they have been set.

        What is set lasts until the position changes, and None goes back to the playouts. Points that
        hold no stone are ignored, as is everything under Tromp-Taylor rules.
        """
        return self._named(self._dead_codes())

    @dead.setter
    def dead(self, stones: Iterable[str] | None) -> None:
        on_board = Layout.of(self.position).holding(BLACK_STONE, WHITE_STONE)
        self._corrected = None if stones is None else frozenset(map(self.encode, listed(stones))) & on_board

    def toggle_dead(self, move: str) -> None:
        """Mark the group on this point dead if it is counted alive, and alive if it is counted dead."""
        code = self.encode(move)
        if self.position.dead_stones_stay:
            raise IllegalMove("Tromp-Taylor rules count every stone as alive; play on to capture it")
        if code == PASS_CODE or self.position.stone(code) == NOBODY:
            raise IllegalMove(f"there is no stone on {self.decode(code)}")
        dead, group = self._dead_codes(), Layout.of(self.position).unit(code)
        self._corrected = dead - group if code in dead else dead | group

    def ownership(self) -> dict[str, float]:
        """The expected owner of each point after playing on, from 1 for Black to -1 for White."""
        owners = judge(Layout.of(self.position)).owners
        return {self.decode(code): owner for code, owner in owners.items()}

    def margin(self) -> float:
        return self.score().margin

    def result(self) -> float:
        margin = self.margin()
        return 0.5 if margin == 0 else float(margin > 0)

    def pointless_moves(self, favourite: str) -> frozenset[str]:
        return self._named(pointless_codes(self, self.encode(favourite)))

    def throws_away(self, move: str) -> bool:
        return self.encode(move) in costly_codes(self)

    def prepare(self) -> None:
        Go(2).after(["A1", "B2"]).ownership()  # whose stones are in doubt, and so are read

    def _named(self, codes: Iterable[int]) -> frozenset[str]:
        return frozenset(map(self.decode, codes))

    def _dead_codes(self) -> frozenset[int]:
        if self.position.dead_stones_stay:
            return frozenset()
        return judge(Layout.of(self.position)).dead if self._corrected is None else self._corrected

    @property
    def compensation(self) -> int:
        """A handicap of 1 is only the first move, and puts no extra stone on the board."""
        free = self.rule_set.free_stones
        return 0 if free is None or self.handicap < 2 or not self.compensated else self.handicap - free

    def _refresh_komi(self) -> None:
        """Set what the search takes from an area count to predict this game's result."""
        komi = (self.komi or 0) + self.compensation
        if not self.rule_set.by_area:
            # Area exceeds territory by the extra stones that Black plays.
            stones, (by_black, by_white) = Layout.of(self.position).stones, self.captures()
            extra = stones.count(BLACK_STONE) + by_white - stones.count(WHITE_STONE) - by_black
            komi += extra + self.position.stones_to_come()
        self.position.komi = komi

    # The rules.

    def _apply(self, step: Turn | Setup) -> None:
        if self.is_over():
            self.position.passes = 0
        super()._apply(step)
        self._corrected = None
        self._refresh_komi()

    def other_rules_allow(self, move: str) -> bool:
        """None allows retaking a ko at once, or a lone stone's suicide, which changes nothing."""
        position, code = self.position, self.encode(move)
        empty = super().other_rules_allow(move)
        return empty and not position.is_ko(code) and position.key_after(code) != position.stones_key

    def _objection(self, code: int) -> str | None:
        position = self.position
        if position.is_legal(code):
            return None
        if position.is_ko(code):
            return "it retakes the ko at once; play elsewhere first"
        unchanged = position.key_after(code) == position.stones_key  # a lone stone, under any rules
        if position.is_suicide(code, self.to_move + 1) and (unchanged or not position.suicide):
            return "it is suicide, as the stone would have no liberty"
        return "it repeats an earlier position (superko)"

    def _place(self, stones: Mapping[int, int], to_move: int) -> None:
        position = self.position
        board = {code: self.position.stone(code) for code in self._points} | dict(stones)
        position.clear()
        position.stones_key, position.move_count = 0, 0
        for code, color in board.items():
            if color != NOBODY:
                position.add_stone(code, color + 1)
                position.stones_key ^= stone_key(code, color + 1)
                position.once_held[code] |= color + 1
        position.to_move, position.ko, position.passes = to_move, NO_KO, 0
