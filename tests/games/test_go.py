"""Ko, suicide, handicap and the end of the game under each rule set."""

import pickle

import pytest

from mctsplay.games import BLACK, NOBODY, PASS, WHITE, Go

KO = ".XO.. XO.O. .XO.. ..... ....."
TRIPLE_KO = ".XO. XO.O .XO. .... .XO. X.XO .XO. .... .XO. XO.O .XO."


@pytest.mark.parametrize("rules", Go.rule_sets)
def test_a_ko_is_retaken_only_after_a_move_elsewhere(diagram, rules):
    game = diagram(KO, rules=rules).after(["C4"])
    assert "retakes the ko" in game.why_illegal("B4")
    assert "B4" not in game.sensible_moves()
    assert game.after(["E1", "A1", "B4"]).captures() == (1, 1)


@pytest.mark.parametrize("rules", Go.rule_sets)
def test_only_japanese_rules_let_a_triple_ko_go_round(diagram, rules):
    start = diagram(TRIPLE_KO, rules=rules)
    game = start.after(["C10", "B6", "C2", "B10", "C6"])
    if rules == "japanese":
        assert game.after(["B2"]).board() == start.board()
    else:
        assert "superko" in game.why_illegal("B2")
        assert "B2" not in game.sensible_moves()


def test_taking_two_stones_is_no_ko(diagram):
    game = diagram("XOO.O .XXO. .....").after(["D3"])
    assert game.after(["C3"]).captures() == (2, 1)


@pytest.mark.parametrize("rules", Go.rule_sets)
def test_suicide(diagram, rules):
    game = diagram("X.O.O OO.O. ....O", rules=rules)
    assert "suicide" in game.why_illegal("E2")
    if rules in ("tromp-taylor", "new-zealand"):
        game.play("B3")
        assert (game.board()[0], game.captures()) == ("..O.O", (0, 2))
    else:
        assert "suicide" in game.why_illegal("B3")


def test_a_record_may_break_the_ko_and_suicide_rules(diagram):
    game = diagram(KO).after(["C4"])
    game.force(WHITE, "B4")
    game.force(WHITE, "A3")
    game.force(WHITE, "A5")
    assert game.board()[:3] == ["O.O..", ".O.O.", "OXO.."]
    game.force(BLACK, "B5")
    assert game.stone_at((1, 0)) == NOBODY


@pytest.mark.parametrize(
    ("size", "count", "points"),
    [
        (19, 2, "D4 Q16"),
        (19, 3, "D4 Q16 D16"),
        (19, 5, "D4 Q16 D16 Q4 K10"),
        (19, 6, "D4 Q16 D16 Q4 D10 Q10"),
        (19, 9, "D4 Q16 D16 Q4 D10 Q10 K4 K16 K10"),
        (9, 7, "C3 G7 C7 G3 C5 G5 E5"),
        (13, 4, "D4 K10 D10 K4"),
    ],
)
def test_handicap_stones_are_placed_as_gtp_fixes_them(size, count, points):
    game = Go(size, handicap=count)
    assert list(game.steps[0].stones) == points.split()
    assert (game.to_move, game.komi) == (WHITE, 0.5)


@pytest.mark.parametrize(
    ("rules", "komi", "margin"),
    [
        ("chinese", 7.5, 76.5),
        ("japanese", 6.5, 76.5),
        ("tromp-taylor", 7.5, 80.5),
        ("aga", 7.5, 77.5),
        ("new-zealand", 7, 80.5),
    ],
)
def test_komi_and_handicap_counting(rules, komi, margin):
    assert Go(rules=rules).komi == komi
    assert Go(9, handicap=4, rules=rules).after([PASS, PASS]).margin() == margin


def test_a_handicap_may_go_without_points():
    game = Go(9, handicap=4)
    game.declare_handicap(4, compensated=False)
    assert (game.margin(), game.position.komi, game.restarted().margin()) == (80.5, 0.5, 80.5)


@pytest.mark.parametrize("rules", Go.rule_sets)
def test_situational_superko_lets_the_stones_repeat_for_the_other_player(rules):
    game = Go(3, rules=rules).after(["B1", "B3", "B2", "A2", "C2", "C3", "A3"])
    assert (
        ("B3" in game.legal_moves())
        == ("B3" in game.sensible_moves())
        == (rules not in ("chinese", "tromp-taylor"))
    )


def test_a_declared_handicap_of_one_earns_white_nothing():
    game = Go(9, komi=0.5)
    game.declare_handicap(1)
    assert game.margin() == -game.position.komi == -0.5


def test_playing_on_needs_two_more_passes():
    game = Go(5).after(["C3", PASS, PASS])
    game.play_on()
    for twin in (game, game.copy(), pickle.loads(pickle.dumps(game))):
        assert not twin.is_over()
        assert not twin.after([PASS]).is_over()
        assert twin.after([PASS, PASS]).is_over()


def test_playing_on_survives_undo_but_not_taking_back_the_passes():
    game = Go(5).after(["C3", PASS, PASS])
    game.play_on()
    game = game.after([PASS, "B2"])
    for _ in range(3):
        game.undo()
        assert not game.is_over()
    game = game.after(
        [
            PASS,
        ]
    )
    assert game.is_over()
    game.force(game.to_move, "B2")
    game.undo()
    assert game.is_over()


def test_a_record_of_playing_on_ends_where_the_game_did():
    game, ended = Go(5), []
    for move in ["C3", PASS, PASS, PASS, "B2", PASS, PASS, PASS, PASS]:
        game.force(game.to_move, move)
        ended.append(game.is_over())
    assert [number for number, over in enumerate(ended, 1) if over] == [3, 7, 9]
