"""Stored networks depend on these planes, so each is pinned on a position worked out by eye."""

import numpy as np

from mctsplay.ai.games import profile_of
from mctsplay.ai.games.encoder import BOARD, FIRST_FREE, LEGAL, ON, OTHER, OWN
from mctsplay.ai.games.go import encoder as go
from mctsplay.ai.games.gomoku import encoder as rows
from mctsplay.ai.games.othello import encoder as othello
from mctsplay.games import BLACK, WHITE, Go, Gomoku, Othello


def planes_of(game):
    """Each plane as its marked points, with their values."""
    encoder = profile_of(game).encoder(game)
    planes = np.frombuffer(encoder.planes(game.position), np.uint8).reshape(encoder.shape)
    return [{game.move_at((x, y)): plane[y, x] for y, x in np.argwhere(plane).tolist()} for plane in planes]


def test_go():
    game = Go(9)
    game.set_up({"B6": BLACK, "C7": BLACK, "D7": BLACK, "C6": WHITE, "J2": WHITE}, BLACK)
    game.play("B5")
    game.play("H1")
    planes = planes_of(game)
    assert len(planes) == 16 and len(planes[BOARD]) == 81 and set(planes[BOARD].values()) == {ON}
    assert set(planes[OWN]) == {"B6", "B5", "C7", "D7"} and set(planes[OTHER]) == {"C6", "J2", "H1"}
    assert set(planes[LEGAL]) == set(game.legal_moves()) - {"pass"} and "J1" not in planes[LEGAL]
    assert set(planes[go.TWO_LIBERTIES]) == set(planes[go.LADDERED]) == {"C6"}
    assert set(planes[go.THREE_LIBERTIES]) == {"J2", "H1"} and not planes[go.ONE_LIBERTY]
    assert "D6" in planes[go.STARTS_LADDER]
    assert set(planes[go.SELF_ATARI]) == {"J1"} and "A1" in planes[go.CRAMPED]
    assert (set(planes[go.LAST_MOVE]), set(planes[go.PREVIOUS_MOVE])) == ({"H1"}, {"B5"})
    assert not planes[go.KO] and not planes[go.PASSED]
    passed = planes_of(game.after(["pass"]))
    assert len(passed[go.PASSED]) == 81 and passed[OWN] == planes[OTHER] and not passed[go.LAST_MOVE]


def test_othello():
    planes = planes_of(Othello())
    assert len(planes) == 8 and set(planes[OWN]) == {"d5", "e4"}
    assert planes[othello.REPLIES] == dict.fromkeys(("d3", "c4", "f5", "e6"), 3)
    assert planes[othello.NEXT_MOVES] == dict.fromkeys(("d3", "c4", "f5", "e6"), 3)
    assert set(planes[othello.OTHER_MOVES]) == {"e3", "f4", "c5", "d6"} and not planes[othello.ODD]


def test_rows():
    planes = planes_of(Gomoku().after(["h8", "a1", "i8", "a2", "j8", "a3", "o15", "a4"]))
    five, open_four, four = planes[FIRST_FREE : FIRST_FREE + 3]
    assert len(planes) == 16 and not five
    assert (set(open_four), set(four)) == ({"g8", "k8"}, {"f8", "l8"})
    assert planes[FIRST_FREE + rows.KINDS] == {"a5": ON}
