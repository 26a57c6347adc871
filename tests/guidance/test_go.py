"""Go's tactics against plain counting, and the guided search on positions with known answers."""

import random

import numpy as np
import pytest

from mctsplay.ai import search
from mctsplay.ai.games.go import training as train
from mctsplay.ai.games.go.guide import new_guide, shipped_weights
from mctsplay.ai.games.go.tactics import PLENTY, Tactician
from mctsplay.ai.players.factory import create_player
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.training.buffer import SHARPNESS
from mctsplay.ai.training.selfplay import play_games
from mctsplay.games import BLACK, PASS, WHITE, Go


def drawn(picture, to_move=BLACK, **options):
    rows = picture.split()
    game = Go((len(rows[0]), len(rows)), **options)
    stones = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row) if sign != "."}
    game.set_up({game.move_at(point): "XO".index(sign) for point, sign in stones.items()}, to_move)
    return game


def tactician(game):
    board = Tactician()
    board.copy_from(game.position)
    return board


def liberties(board, point):
    group = [stone for stone in range(board.point_count()) if board.group[stone] == board.group[point]]
    return {near for stone in group for near in board.neighbors(stone) if not board.stones[near]}


@pytest.mark.parametrize("seed", range(3))
def test_liberty_counts_agree_with_plain_counting(seed):
    chance, game = random.Random(seed), Go(7)
    for _ in range(60):
        game.play(chance.choice(game.sensible_moves()[:-1] or [PASS]))
        board = tactician(game)
        for point in range(board.point_count()):
            if board.group[point]:
                real, counted = liberties(board, point), board.count_liberties(point)
                if counted == 2:
                    assert {board.found[0], board.found[1]} == real
                # Two liberties that are nearly surrounded by the group may pass for more.
                assert counted == min(len(real), 3) or (len(real) == 2 and board.size[board.group[point]] > 3)
        move = chance.choice(game.sensible_moves())
        if move != PASS and (after := game.after([move])).captures() == game.captures():
            real = len(liberties(after.position, game.encode(move)))
            assert board.liberties_after(game.encode(move), game.to_move + 1, PLENTY) == min(real, PLENTY)


@pytest.mark.parametrize(("breaker", "caught"), [(".", True), ("O", False), ("X", True)])
def test_a_ladder_runs_to_the_edge_unless_a_friend_is_waiting(breaker, caught):
    picture = "......... " * 2 + f"..XX..... .XO...... .X....... ......... ....{breaker}.... "
    picture += "......... " * 2
    game = drawn(picture, WHITE)
    assert tactician(game).ladder_catches(game.encode("C6")) == caught


def test_no_ladder_is_read_against_a_group_whose_liberties_were_undercounted():
    """C4's group has A5, A7 and E1, and the priors' quick count takes two of them for one."""
    game = drawn("..X...... OX.X..... .OX...... OOX...... .OOXXX.X. XXOOOXXO. .XOOXOOO. OXOXX.... .XOO.....")
    playout = new_guide(game).playout
    playout.board.copy_from(game.position)
    for point in ("A5", "A7", "E1"):
        assert not playout.starts_ladder(game.encode(point), game.position.group[game.encode("C4")])
    assert search(game, engine="guided", sims=200, seed=1).sims == 200


def test_shapes_know_a_hane_and_a_cut_in_every_direction():
    for picture, good in (("XOX ... ...", 1), ("..X ..O ..X", 1), ("XO. O.. ...", 1), ("X.. ... ..O", 0)):
        game = drawn(" ".join([".....", *(f".{row}." for row in picture.split()), "....."]))
        playout = new_guide(game).playout
        playout.board.copy_from(game.position)
        assert playout.is_good_shape(game.encode("C3")) == good, picture


def test_it_takes_the_vital_point_to_kill_and_to_live():
    picture = "...OX.. OOOOX.. XXXXX.X XXXXXXX OOOOOOO ....... .O.O.O."
    for side in (BLACK, WHITE):
        assert search(drawn(picture, side, komi=0.5), engine="guided", sims=1000, seed=1).move == "B7"


def test_200_simulations_capture_a_large_group_in_atari():
    game = drawn("....... .XXXX.. XOOOO.. XOOOX.. .XXX.O. ....O.. .......")
    assert search(game, engine="guided", sims=200, seed=1).move == "F5"


def test_set_up_stones_with_no_liberty_do_no_harm():
    game = drawn("XO..... O...... ....... ....... ....... ......X .....XO")
    assert search(game, engine="guided", sims=300, seed=1).move in game.legal_moves()


def test_priors_sum_to_one_and_shun_the_first_line():
    result = search(Go(9), engine="guided", sims=1, seed=1)
    assert sum(child.prior for child in result.children) == pytest.approx(1, abs=1e-4)
    assert result.child("E5").prior > 5 * max(result.child(move).prior for move in ("A1", "E1", PASS))


def test_a_handicap_game_is_played_as_if_it_were_close():
    assert 0.15 < search(Go(9, handicap=4), engine="guided", sims=300, seed=1).best.merit < 0.85


def test_it_proves_the_end_of_a_game_counted_as_it_stands():
    game = drawn(".X. XXX .X.", WHITE, rules="tromp-taylor", komi=0.5).after([PASS])
    result = search(game, engine="guided", seed=1)
    assert (result.move, str(result.best.proof)) == (PASS, "win in 1")


def test_it_beats_the_textbook_with_a_fifth_of_the_simulations():
    for color in (BLACK, WHITE):
        game = Go(9)
        ours, theirs = (
            create_player("guided:sims=100,seed=1,resign=off"),
            create_player("uct:sims=500,seed=1,resign=off"),
        )
        while not game.is_over():
            game.play((ours if game.to_move == color else theirs).choose(game).move)
        assert game.outcome()[0] == "BW"[color]


def test_training_learns_from_a_game_and_agrees_with_the_compiled_network():
    weights = shipped_weights()
    (record,) = play_games(Go(7), Spec.parse("guided:sims=120,memory=8"), 1, 0)
    examples = list(train.examples(record, SHARPNESS))
    fitted = train.descend(examples * 20, epochs=2)
    assert train.gradients(fitted, examples)[0] < train.gradients(train.first_weights(), examples)[0]

    guide, rows = new_guide(Go(7)), examples[-1].rows[0]
    rows = rows[rows > 0]
    guide.features.rows[: len(rows)], guide.features.row_count = rows.tolist(), len(rows)
    expected = (
        weights["direct"][rows].sum() + np.maximum(weights["hidden"][rows].sum(0), 0) @ weights["output"]
    )
    assert guide.network.score(guide.features) == pytest.approx(expected, abs=0.02)
