"""Shapes that playouts misjudge, open borders, and games that turn on half a point. Each from every side."""

import itertools

import pytest

from mctsplay.ai.players.factory import create_player
from mctsplay.games import BLACK, PASS, WHITE

# Goes below a corner: White's wall, and a living black side.
BELOW = " OOOOOOOOO XXXXXXXXX ......... .X..X..X. ........."
FALSE_EYE = "..XOO.. ..XO.O. ..XOO.O ..XO.O. ..XO... ..XOO.. .X.X.O."
OPEN_BORDER = "....XO... " * 8 + ".....O..."
HALF_POINT = "....OOOX. ...OOOXXX ..OOXOOOX ...OXXXXX OOOX..X.X OXX..OXXX X...XXOOX .X..XO.OO ....XOO.."
INVADED = ".O...OOOX .O.O.OXXX ..OOOX.X. .OXXXX... OOX...... OX.X..X.. X.X.O..X. .XO.O.OX. ........."
THREE_LIBERTIES = ".......X. ..X...... ...X.XXXX ..X.XXOXO ...XOOOOO .XXXO..X. XXOOXXXXX OXO.OOOOO OOO......"

VIEWS = list(itertools.product([False, True], repeat=4))


@pytest.fixture(params=VIEWS[::3], ids=lambda view: "".join("-+"[each] for each in view))
def viewed(request, diagram):
    """Makes a game, turned or with the colours swapped. `side` is 1 where X is Black, and otherwise -1."""
    flip, mirror, turn, swap = request.param

    def make(text, to_move=BLACK, komi=0.0, **options):
        rows = [row[:: -1 if mirror else 1] for row in text.split()[:: -1 if flip else 1]]
        text = " ".join(map("".join, zip(*rows, strict=True)) if turn else rows)
        text = text.translate(str.maketrans("XO", "OX")) if swap else text
        return diagram(text, to_move ^ swap, komi=make.side * komi, **options)

    make.side = -1 if swap else 1
    return make


@pytest.mark.parametrize(
    ("corner", "dead", "seki"),
    [
        ("OOO.XO... .XXXXO... XXOOOO.O. OOO......", 7, 0),  # bent four
        ("OOO.X.O.. .XXXX.O.. XXOOOOOO. OOO......", 7, 0),  # with liberties outside
        ("OO.XO.... OXXXO.... .XOOO..O. XXO......", 7, 0),
        (".X.XO.... OOXXO.... .XXOO.O.. XXOO.....", 0, 10),  # send two, return one
    ],
)
def test_reading_settles_a_corner(viewed, corner, dead, seki):
    score = viewed(corner + BELOW, rules="japanese").score()
    assert (len(score.dead), len(score.seki), score.gaps) == (dead, seki, frozenset())


def test_a_seki_with_one_stone_inside_the_inner_ones(viewed):
    game = viewed(".O.OX.... XXOOOX... .OOOXX... OOXXX.... OXX...... XXXXXXXXX OOOOOOOOO ......... .O..O..O.")
    assert (game.dead, len(game.score().seki)) == (frozenset(), 13)


def test_a_race_is_read_out(viewed):
    race = (
        ".X.OXO... XXOOXO... .OOXXO... OOXXOO... XXXOO.... ......... OOOOOOOOO XXXXXXXXX ......... .X..X..X."
    )
    assert len(viewed(race).dead) == 7


def test_a_false_eye_is_no_territory(viewed):
    score = viewed(FALSE_EYE, komi=0.5, rules="japanese").score()
    assert (viewed.side * score.margin, len(score.must_fill)) == (-0.5, 1)
    assert not viewed(FALSE_EYE).score().must_fill


@pytest.mark.parametrize(
    ("board", "filled"),
    [
        ("...XO.. ...XO.. ...XO.. ..XXO.. ..XOO.. .X.X.O. ..XOOO.", 1),
        ("...XO.. ...XO.. ..XXOO. .X.X.O. .X.X.O. ..XXOO. ...XO..", 0),  # nothing is cut off
    ],
)
def test_only_forced_connections_are_taken_away(viewed, board, filled):
    assert len(viewed(board, rules="japanese").score().must_fill) == filled


def test_an_open_border_is_named_and_may_put_the_winner_in_doubt(viewed):
    score = viewed(OPEN_BORDER, komi=0.5).score()
    assert (len(score.gaps), max(score.at_stake), score.in_doubt) == (1, 36, True)
    assert not viewed(OPEN_BORDER, komi=30.5).score().in_doubt
    assert not viewed(OPEN_BORDER, komi=0.5, rules="tromp-taylor").score().in_doubt
    assert not viewed(FALSE_EYE).score().gaps


@pytest.mark.parametrize("engine", ["uct:sims=300", "guided:sims=600"])
@pytest.mark.parametrize("passed", [False, True])
def test_half_a_point_ahead_it_fills_no_territory(viewed, engine, passed):
    lead = viewed.side * viewed(HALF_POINT, rules="japanese").margin()
    game = viewed(HALF_POINT, BLACK if passed else WHITE, lead + 0.5, rules="japanese").after([PASS] * passed)
    assert create_player(f"{engine},seed=1").choose(game).move == PASS


def test_nor_does_it_where_the_playouts_doubt_a_closed_area(viewed):
    lead = viewed.side * viewed(INVADED, rules="japanese").margin()
    game = viewed(INVADED, BLACK, lead - 0.5, rules="japanese")
    territory = game.score().territory[game.to_move] - game.dead
    assert territory and all(move in game.pointless_moves(move) for move in territory)


def test_a_dame_that_forces_a_connection_is_played(viewed):
    game = viewed(FALSE_EYE, komi=0.5, rules="japanese").after([PASS])
    game.play(move := create_player("guided:sims=600,seed=1").choose(game).move)
    assert move != PASS and viewed.side * game.margin() == -0.5


def test_the_spare_liberty_of_a_seki_is_taken_for_area(viewed):
    game = viewed(THREE_LIBERTIES).after([PASS])
    assert PASS in game.pointless_moves(PASS)
    game.play(next(move for move in game.legal_moves() if move not in game.pointless_moves(PASS)))
    assert set(game.legal_moves()) - game.pointless_moves(PASS) == {PASS}
