"""The lessons' figures, against known answers and against plain Python."""

import math
import re

import pytest

from mctsplay.ai import new_search
from mctsplay.ai.mcts.settings import Settings
from mctsplay.ai.players.baselines.flat import FlatSearch
from mctsplay.ai.players.baselines.minimax import Minimax
from mctsplay.ai.players.presets import settings_for
from mctsplay.ai.teaching.bandits import UCB1_C, new_bandit
from mctsplay.ai.teaching.experiments import flat_trap, hidden_win, lines_of_play, look_ahead, possible_games
from mctsplay.games import Go, Othello, TicTacToe, create, reward_for
from mctsplay.tui.lessons import c, minimax, networks


def test_tic_tac_toes_lines_are_counted():
    counter, game = Minimax("tictactoe"), TicTacToe()
    known = {1: 9, 2: 72, 5: 15_120, 6: 56_160, 9: 255_168}  # at 6, with the 1,440 games that end at 5
    assert {depth: lines_of_play(counter, game, depth) for depth in known} == {
        depth: (lines, True) for depth, lines in known.items()
    }
    assert possible_games(counter, game) == (255_168, True)


def test_othellos_lines_are_counted_and_then_estimated():
    counter, game = Minimax("othello"), Othello()
    assert lines_of_play(counter, game, 9) == (3_005_288, True)
    for depth, perft in ((10, 24_571_284), (11, 212_258_800)):
        assert lines_of_play(counter, game, depth) == (pytest.approx(perft, rel=0.15), False)
    assert not possible_games(counter, game).exact


def test_gos_lines_are_those_of_its_legal_moves():
    game = Go(9)
    lines = sum(len(game.after([move]).legal_moves()) for move in game.legal_moves())
    assert lines_of_play(Minimax("go"), game, 2) == (lines, True)


def test_the_positions_searched_are_those_of_a_plain_alpha_beta():
    reached = []

    def value(game, alpha, beta, ply):
        for move in game.sensible_moves():
            child = game.after([move])
            reached.append(move)
            if child.is_over():
                found = (2 * reward_for(game.to_move, child.result()) - 1) * (100 - ply)
            else:
                found = -value(child, -beta, -alpha, ply + 1)
            if (alpha := max(alpha, found)) >= beta:
                break
        return alpha

    game = TicTacToe().after(["a1"])
    assert value(game, -math.inf, math.inf, 0) == 0
    assert look_ahead(Minimax("tictactoe"), game, 8, math.inf, lambda: False).nodes == len(reached)


async def test_the_screen_marks_each_estimate_and_no_count(terminal, monkeypatch):
    async with terminal(minimax.LessonScreen, ascii=True) as shown:
        await shown.press("space")
        await shown.until("for certain")
        assert "exactly 255,168" in shown.text and "about" not in shown.text
        assert re.search(r"9 +255,168 +20,442 ", shown.text)
        monkeypatch.setattr("mctsplay.ai.teaching.experiments.MOST_COUNTED", 1000)
        await shown.press("space")
        await shown.until("about 300,000")
        await shown.press("x")
        await shown.until("as estimated from random ones")


def random_games(game):
    """The first player's exact mean reward."""
    moves = game.legal_moves()
    return sum(random_games(game.after([move])) for move in moves) / len(moves) if moves else game.result()


@pytest.mark.parametrize(("position", "favourite"), [(flat_trap, "a1"), (hidden_win, "b2")])
def test_flat_sampling_tends_to_the_exact_means_and_so_to_the_wrong_move(position, favourite):
    game = position()
    means = {move: reward_for(game.to_move, random_games(game.after([move]))) for move in game.legal_moves()}
    flat = FlatSearch(game, game.legal_moves(), Settings(seed=1))
    flat.run(200_000)
    assert {child.move: child.q for child in flat.snapshot().children} == pytest.approx(means, abs=0.01)
    assert max(means, key=means.get) == favourite


def test_uct_leaves_the_trap_within_ten_thousand_games():
    search = new_search(flat_trap(), engine="uct", memory=8)
    for seed in range(20):
        search.move_to(flat_trap(), seed)
        search.run(10_000)
        assert search.snapshot().move in ("c1", "c3")


def test_the_bandits_bonus_and_regret_are_as_written():
    bandit = new_bandit(1)
    paid = [bandit.pull(arm) for arm in (0, 0, 0, 1, 2, 3, 4)]
    assert bandit.terms(0, UCB1_C) == pytest.approx((sum(paid[:3]) / 3, math.sqrt(2 * math.log(7) / 3)))
    assert bandit.regret == pytest.approx(7 * 0.7 - 2.5 - 2 * bandit.means[0])


async def test_the_moral_about_c_waits_for_a_budget_that_bears_it_out(terminal, monkeypatch):
    monkeypatch.setattr(c, "SEARCHES", 30)
    async with terminal(c.LessonScreen) as shown:
        await shown.press("minus")
        await shown.until("too small for any c")
        await shown.press("plus")
        await shown.until("by playing matches.")


@pytest.mark.parametrize("name", networks.GAME_NAMES)
def test_the_networks_lesson_mixes_in_no_playouts_or_other_priors(name):
    settings = settings_for(networks.SPEC, create(name))
    assert settings.lambda_ == settings.trust == 0
