"""Dead stones, seki, the sum, and when to pass."""

import pytest

from mctsplay.games import BLACK, PASS, WHITE, Go, IllegalMove
from mctsplay.games.go import ownership
from mctsplay.games.go.layout import Layout
from mctsplay.games.go.playout import LifeAndDeathPlayout
from mctsplay.games.position import Moves

# Each side has a dead stone in the other's territory.
SETTLED = """
    ..XO...
    ..XO...
    O.XO...
    XXXO..X
    ..XOOOO
    ..XO...
    ..XO...
"""

# Goes below a corner problem: a white wall with two eyes, and a black one.
WALLS = " OOOOOOOOO O.O.OXXXX OOOOOX.X. XXXXXXXXX"


def names(text):
    return frozenset(text.split())


def test_the_area_count(diagram):
    score = diagram(SETTLED).score()
    assert (score.dead, score.seki) == (names("A5 G4"), names(""))
    assert score.lines == (("Territory", 12, 18), ("Stones", 9, 10), ("Komi", 0, 7.5))
    assert (score.totals, score.margin) == ((21, 35.5), -14.5)
    assert "A5" in score.territory[BLACK]
    assert len(score.alive) == 19


def test_the_territory_count(diagram):
    game = diagram(SETTLED, rules="japanese", komi=6.5).after(["B5", PASS, "A6", PASS, PASS])
    assert game.score().lines[:3] == (("Territory", 10, 18), ("Captures", 1, 0), ("Dead stones", 0, 1))
    assert (game.outcome(), game.result()) == ("W+14.5", 0)


def test_tromp_taylor_removes_nothing(diagram):
    game = diagram(SETTLED, rules="tromp-taylor", komi=0)
    game.dead = ["A5"]
    assert (game.dead, game.margin()) == (names(""), (10 + 6) - (11 + 6))
    with pytest.raises(IllegalMove, match="play on to capture"):
        game.toggle_dead("A5")


def test_a_level_count_is_a_draw(diagram):
    game = diagram(SETTLED, komi=-7).after([PASS, PASS])
    assert (game.outcome(), game.result()) == ("0", 0.5)


def test_corrections_last_until_the_position_changes(diagram):
    game = diagram(SETTLED).after([PASS, PASS])
    before = game.copy()
    game.toggle_dead("g4")
    assert (game.dead, game.copy().outcome(), before.outcome()) == (names("A5"), "W+1.5", "W+14.5")
    game.toggle_dead("C1")
    assert len(game.dead) == 10
    game.dead = ["A5", "B5"]
    assert game.dead == names("A5")
    for change in (Go.undo, Go.play_on, lambda game: game.force(BLACK, PASS)):
        change(changed := game.copy())
        assert changed.dead == before.dead
    game.dead = None
    assert game.dead == before.dead
    for move in ("B5", PASS):
        with pytest.raises(IllegalMove, match="no stone"):
            game.toggle_dead(move)


def test_a_correction_follows_uncut_diagonals(diagram):
    game = diagram("X.... .X... ..XO. ..OX. .....")
    game.dead = []
    game.toggle_dead("A5")
    assert game.dead == names("A5 B4 C3")


def test_ownership(diagram):
    owners = diagram(SETTLED).ownership()
    assert len(owners) == 49
    assert all(owner > 0.5 if move[0] in "ABC" else owner < -0.5 for move, owner in owners.items())


def test_the_same_stones_get_the_same_answer():
    one = Go(5).after(["C3", "B2", "D4", "B3"]).ownership()
    ownership.estimate_ownership.cache_clear()
    assert Go(5).after(["D4", "B3", "C3", "B2", PASS]).ownership() == one


def test_compiled_and_plain_python_judge_alike(diagram):
    layout, owners = Layout.of(diagram(SETTLED).position), []
    for play_out in (ownership._play_out, ownership._play_out.python):
        trials = ownership.Trials(start=LifeAndDeathPlayout(width=7, height=7))
        trials.stones[: len(layout.stones)] = layout.stones
        play_out(trials, 4)
        owners.append(list(trials.owners))
    assert owners[0] == owners[1]


@pytest.mark.parametrize(
    ("corner", "dead"),
    [
        ("....XOOOO XXXXXOOOO", ""),  # a straight four lives
        (".O.XOOOOO XXXXOOOOO", "X"),
        ("..XOOOOOO ..XOOOOOO XXXOOOOOO", "X"),  # a square four is dead as it stands
        (".O.XOOOOO ..XXOOOOO XXXOOOOOO", "X"),  # bulky five
        ("OO.XOOOOO O.XXOOOOO XXXOOOOOO", "X"),
        (".OO.XOOOO XXXXXOOOO", "X"),
        ("X.XXOOOOO .O.XOOOOO X..XOOOOO XXXXOOOOO", "X"),  # rabbity six
        (".X.OOOOOO XXOOOOOOO", "X"),
        (".OOO.X.XO XXXXXXXXO", "O"),  # with another eye, there is no seki
    ],
)
def test_life_and_death_in_the_corner(diagram, corner, dead):
    game, rows = diagram(corner + WALLS), corner.split()
    marked = {
        game.move_at((column, row))
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks[: max(marks.rfind("X"), 0) + 1])
        if mark == dead
    }
    assert (game.dead, game.score().seki) == (marked, names(""))


@pytest.mark.parametrize(
    ("corner", "stones", "eyes"),
    [
        (".OOO.XOOO XXXXXXOOO", 10, 0),  # three stones in five spaces
        (".OOO.X.OO XXXXXX.OO", 10, 0),  # and with liberties outside
        (".OOOO.XOO XXXXXXXOO", 12, 0),
        (".O.X.XOOO OOOXXXOOO XXXXOOOOO", 13, 2),  # an eye each
    ],
)
def test_seki(diagram, corner, stones, eyes):
    area, territory = (diagram(corner + WALLS, rules=rules).score() for rules in ("chinese", "japanese"))
    assert (area.dead, len(area.seki)) == (names(""), stones)
    assert [len(points) for points in territory.territory] == [2, 2]
    assert sum(map(len, area.territory)) == 4 + eyes


def test_seki_between_cut_groups(diagram):
    score = diagram(".X.XO.XO.O. XXXXO.XOOOO XXXXOOXOOOO", rules="japanese").score()
    assert (score.dead, score.seki) == (names(""), names("E3 E2 E1 F1 G3 G2 G1"))


@pytest.mark.parametrize(
    ("size", "moves", "margin"),
    [
        (9, "", -7.5),
        (9, "E5", 73.5),
        (9, "A1", 73.5),
        (9, "E5 A1", -7.5),
        (9, "E5 C3 G3 C7 G7 B5", -7.5),
        (19, "D4 Q16 Q4 A1 K10", -6.5),
        (25, "N13", 617.5),
        (2, "A1", -3.5),
        (2, "A1 B2", -7.5),
        (3, "A1", 1.5),
        ((1, 1), "", -7.5),
        ((5, 1), "A1", -2.5),
    ],
)
def test_games_that_end_early_are_counted_as_they_stand(size, moves, margin):
    assert Go(size).after([*moves.split(), PASS, PASS]).margin() == margin


@pytest.mark.parametrize("handicap", [0, 3])
@pytest.mark.parametrize("seed", range(3))
def test_the_search_komi_predicts_the_territory_count(random_game, seed, handicap):
    game = random_game("go", seed, size=7, rules="japanese", handicap=handicap)
    game.dead = []
    assert game.position.area_lead(Moves()) - game.position.komi == game.margin()
    game.play_on()
    assert abs(game.position.area_lead(Moves()) - game.position.komi - game.margin()) == 0.5


@pytest.mark.parametrize("seed", range(3))
def test_in_the_tree_each_stone_costs_a_point_of_territory(random_game, seed):
    played, game = random_game("go", seed, size=5, rules="japanese"), Go(5, rules="japanese")
    in_tree = game.copy().position
    for turn in played.history:
        game.play(turn.move)
        in_tree.play(game.encode(turn.move))
        assert in_tree.komi == game.position.komi


def allowed(game, favourite):
    return set(game.sensible_moves()) - game.pointless_moves(favourite)


def test_no_pass_while_the_board_is_open():
    for moves in ([], [PASS], ["E5", "C3", PASS], ["E5", PASS]):
        for rules in Go.rule_sets:
            game = Go(9, rules=rules).after(moves)
            assert PASS not in allowed(game, PASS)
            assert len(allowed(game, PASS)) > 20


def test_the_opening_needs_no_playouts():
    ownership.estimate_ownership.cache_clear()
    assert not Go(9).after(["E5", "C3"]).pointless_moves("G7")
    assert ownership.estimate_ownership.cache_info().misses == 0


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
@pytest.mark.parametrize("mover", [BLACK, WHITE])
def test_a_settled_game_is_passed(diagram, rules, mover):
    game = diagram(SETTLED, mover, rules=rules)
    assert allowed(game.after([PASS]), "A1") == {PASS}
    assert PASS in allowed(game, PASS)
    assert all(favourite not in allowed(game, favourite) for favourite in ("A1", "G1"))


def test_the_last_neutral_point_is_filled_unless_it_is_worthless(diagram):
    board = SETTLED.replace("..XO...", ".X.O...", 1).replace("..XO...", ".XXO...", 1)
    assert allowed(diagram(board).after([PASS]), PASS) == {"C7"}
    assert allowed(diagram(board, rules="japanese").after([PASS]), "C7") == {PASS}


def test_under_tromp_taylor_dead_stones_are_captured_first(diagram):
    game = diagram(SETTLED, WHITE, rules="tromp-taylor").after([PASS])
    assert {"A6", "B5"} <= allowed(game, PASS) <= names("A6 B5 A7 B7 B6")
    assert allowed(game.after(["A6", PASS, "B5", PASS]), "A1") == {PASS}


def test_a_seki_is_left_alone(diagram):
    for mover in (BLACK, WHITE):
        game = diagram(".OOO.XOOO XXXXXXOOO" + WALLS, mover)
        assert allowed(game, game.move_at((0, 0))) == {PASS}


def test_an_opponent_who_only_passes_sees_the_end():
    moves = [column + row for column in "DKQ" for row in ("3", "7", "10", "13", "17")]
    game = Go(19).after(step for move in moves[:-1] for step in (move, PASS))
    assert PASS not in allowed(game, PASS)
    assert allowed(game.after([moves[-1], PASS]), "A1") == {PASS}
