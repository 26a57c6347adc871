"""Gomoku's three rule sets."""

import random
from collections import Counter

import pytest

from mctsplay.games import BLACK, PASS, WHITE, Gomoku, IllegalMove
from mctsplay.games.native import Random, compiled
from mctsplay.games.position import PASS_CODE, Moves, Trace

DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]


class Reference:
    """Renju's definitions, word for word, on a dictionary of points."""

    def __init__(self, game):
        self.marks = {(x, y): mark for y, row in enumerate(game.board()) for x, mark in enumerate(row)}
        self.false_threes = 0

    def along(self, point, step, reach=4):
        return [(point[0] + step[0] * far, point[1] + step[1] * far) for far in range(-reach, reach + 1)]

    def row(self, point, step):
        found = {point}
        for sign in (1, -1):
            x, y = point
            while self.marks.get((x := x + sign * step[0], y := y + sign * step[1])) == "X":
                found.add((x, y))
        return found

    def extensions(self, point, step):
        """Each empty point in line, with a stone on it for as long as the caller looks."""
        for other in self.along(point, step):
            if self.marks.get(other) == ".":
                self.marks[other] = "X"
                yield other
                self.marks[other] = "."

    def fours(self, point, step):
        """One entry for each way to make five: the four stones that are there already."""
        rows = ((self.row(point, step), other) for other in self.extensions(point, step))
        return [frozenset(row - {other}) for row, other in rows if len(row) == 5 and other in row]

    def is_three(self, point, step):
        verdicts = [
            self.verdict(other)
            for other in self.extensions(point, step)
            if len(row := self.row(point, step)) == 4
            and other in row
            and self.fours(point, step) == [row, row]
        ]
        self.false_threes += bool(verdicts) and None not in verdicts
        return None in verdicts

    def verdict(self, point):
        """Of a black stone that has just been put down."""
        lengths = [len(self.row(point, step)) for step in DIRECTIONS]
        if 5 in lengths:
            return "five"
        if max(lengths) > 5:
            return "overline"
        busy = [
            step for step in DIRECTIONS if [self.marks.get(p) for p in self.along(point, step)].count("X") > 2
        ]
        if sum(len(set(self.fours(point, step))) for step in busy) > 1:
            return "double four"
        if len(busy) > 1 and sum(self.is_three(point, step) for step in busy) > 1:
            return "double three"
        return None

    def faults(self):
        faults = {}
        for point in [point for point, mark in self.marks.items() if mark == "."]:
            self.marks[point] = "X"
            faults[point] = self.verdict(point)
            self.marks[point] = "."
        return {point: fault for point, fault in faults.items() if fault not in (None, "five")}


@compiled
def list_moves(position, moves):
    position.list_moves(moves)


def test_forbidden_points_against_the_definitions(diagram):
    choices, met = random.Random(1), Counter()
    for _ in range(150):
        width, height = choices.choice([(9, 9), (11, 8), (7, 12), (25, 5), (5, 25)])
        weights = [choices.uniform(0.15, 0.35), choices.uniform(0, 0.08), 0.65]
        rows = ("".join(choices.choices("XO.", weights, k=width)) for _ in range(height))
        game = diagram(" ".join(rows), kind=Gomoku, rules="renju")
        if game.is_over():
            continue
        reference, moves = Reference(game), Moves()
        faults = reference.faults()
        assert set(game.forbidden_points()) == set(faults), game
        assert all(fault in game.why_illegal(game.move_at(point)) for point, fault in faults.items()), game
        list_moves(game.position, moves)
        assert moves.count == game.position.empty_count - len(faults)
        met.update([*faults.values(), *["false three"] * reference.false_threes])
    assert len(met) == 4
    assert min(met.values()) > 20


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("XXX*XX.", "overline"),
        ("X.X*X.X", "double four"),
        ("XX.*X.XX", "double four"),
        ("XXX.*.XXX", "double four"),
        (".XX*X.", None),  # a straight four is one four
        ("X.XX*X.X", None),  # each end makes six
        ("....... ...X... ...X... .XX*... ....... .......", "double three"),
        ("....... ...X... ....... .XX*... ...X... .......", "double three"),
        ("....... ...X... ...X... OXX*... ....... .......", None),
        ("...O... ....... ...X... .XX*... ...X... ....... ...O...", None),  # no room for a straight four
        ("....... ...X... ...X... XXX*... ....... .......", None),  # a four and a three
        ("..X.. ..X.. ..X.. XX*XX ..X.. ..X..", None),  # a five outranks the overline
    ],
)
def test_renju_shapes(diagram, rows, fault):
    game = diagram(rows, kind=Gomoku, rules="renju")
    row, column = divmod(rows.index("*"), game.width + 1)
    move = game.move_at((column, row))
    assert fault in game.why_illegal(move) if fault else game.why_illegal(move) is None
    assert (move in game.sensible_moves()) == (fault is None)
    for_white = diagram(rows.translate(str.maketrans("XO", "OX")), WHITE, kind=Gomoku, rules="renju")
    assert (for_white.why_illegal(move), for_white.forbidden_points()) == (None, [])


@pytest.mark.parametrize(
    ("rules", "color", "outcome"),
    [
        ("freestyle", BLACK, "B+"),
        ("standard", BLACK, None),
        ("standard", WHITE, None),
        ("renju", WHITE, "W+"),
    ],
)
def test_six_in_a_row(diagram, rules, color, outcome):
    mark = "XO"[color]
    played = diagram("###.##.".replace("#", mark), color, kind=Gomoku, rules=rules).after(["d1"])
    set_up = diagram("######.".replace("#", mark), kind=Gomoku, rules=rules)
    assert played.outcome() == set_up.outcome() == outcome
    assert played.winning_line() == ([(column, 0) for column in range(6)] if outcome else [])


@pytest.mark.parametrize("rules", Gomoku.rule_sets)
@pytest.mark.parametrize(
    ("start", "step"),
    [
        ((20, 24), (1, 0)),
        ((24, 20), (0, 1)),
        ((20, 20), (1, 1)),
        ((20, 4), (1, -1)),
        ((0, 4), (1, -1)),
        ((0, 20), (1, 1)),
    ],
)
def test_five_wins_at_the_edges(rules, start, step):
    game, line = Gomoku(25, rules), [(start[0] + far * step[0], start[1] + far * step[1]) for far in range(5)]
    for point in line:
        assert not game.is_over()
        game.force(BLACK, game.move_at(point))
    assert (game.outcome(), game.winning_line()) == ("B+", line)


def test_a_forbidden_move_is_refused_but_in_a_record_it_loses(diagram):
    game = diagram("XXX.XX.", kind=Gomoku, rules="renju")
    with pytest.raises(IllegalMove, match="d1 is illegal: renju forbids Black an overline"):
        game.play("d1")
    game.force(BLACK, "d1")
    assert game.outcome() == "W+"
    game.undo()
    assert not game.is_over()


def test_black_passes_when_only_forbidden_points_are_left(diagram):
    game = diagram("XXX.XX", kind=Gomoku, rules="renju")
    assert game.legal_moves() == game.sensible_moves() == [PASS]
    assert game.after([PASS, "d1"]).outcome() == "0"
    trace = Trace()
    assert game.position.playout(Random(), Moves(), trace) == 0.5
    assert trace.codes[: trace.count] == [PASS_CODE, game.encode("d1")]
