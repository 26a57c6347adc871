"""Othello's guide, checked against a plain minimax on rules written out square by square."""

import random
from functools import cache

import numpy as np
import pytest
from click.testing import CliRunner

from mctsplay.ai import search
from mctsplay.ai.games.othello.evaluation import FILE_STEP, PATTERNS, load_weights, save_weights, use_weights
from mctsplay.ai.games.othello.guide import new_guide
from mctsplay.ai.games.othello.lookahead import BEYOND, UNFINISHED, UNLIMITED, Lookahead
from mctsplay.ai.players.engine import Engine
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.training.guides import othello as train
from mctsplay.games import PASS
from mctsplay.games.native import compiled
from mctsplay.games.othello.game import Othello

DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def ray_from(square, down, right):
    points = [(square // 8 + down * steps, square % 8 + right * steps) for steps in range(1, 8)]
    return [8 * row + column for row, column in points if 0 <= row < 8 and 0 <= column < 8]


RAYS = [[ray_from(square, *direction) for direction in DIRECTIONS] for square in range(64)]


def successors(own, other):
    for square in range(64):
        if (own | other) >> square & 1:
            continue
        flipped = 0
        for ray in RAYS[square]:
            run = 0
            for each in ray:
                if not other >> each & 1:
                    flipped |= run * (own >> each & 1)
                    break
                run |= 1 << each
        if flipped:
            yield other ^ flipped, own | flipped | 1 << square


@cache
def minimax(own, other):
    if scores := [-minimax(*sides) for sides in successors(own, other)]:
        return max(scores)
    if any(successors(other, own)):
        return -minimax(other, own)
    ours, theirs = own.bit_count(), other.bit_count()
    return 64 - 2 * theirs if ours > theirs else 2 * ours - 64 if ours < theirs else 0


@compiled
def alpha_beta(lookahead, position, depth, alpha, beta):
    own, other = position.sides()
    return lookahead.search(own, other, depth, alpha, beta)


@pytest.fixture(scope="module")
def lookahead():
    return new_guide(Othello()).lookahead


def empties_of(game):
    return 64 - sum(game.discs())


def exact(lookahead, game):
    lookahead.allowance = UNLIMITED
    return alpha_beta(lookahead, game.position, empties_of(game), -BEYOND, BEYOND)


def random_game(seed, empties):
    chance, game = random.Random(seed), Othello()
    while empties_of(game) > empties and not game.is_over():
        game.play(chance.choice(game.sensible_moves()))
    return random_game(seed + 10_000, empties) if game.is_over() else game


def close_game(seed, empties):
    """Both sides play well after a short random opening."""
    game, engine = random_game(seed, 56), Engine(Spec.parse(f"guided:sims=30,seed={seed},memory=8"))
    while empties_of(game) > empties:
        game.play(engine.choose(game).move)
    return game


def guided(game, **options):
    return search(game, engine="guided", **{"seed": 1, "memory": 8} | options)


def outcome(score):
    return "win" if score > 0 else "loss" if score < 0 else "draw"


def test_the_solver_agrees_with_minimax(lookahead):
    for seed in range(48):
        game = random_game(seed, 1 + seed % 8)
        score, depth = minimax(*game.position.sides()), empties_of(game)
        # The narrow windows come first, so that the wide one must cope with their memos.
        for middle in (score + 2, score - 2, 0):
            lookahead.allowance = UNLIMITED
            bound = alpha_beta(lookahead, game.position, depth, middle - 1.0, middle + 1.0)
            assert min(score, middle) <= bound <= max(score, middle)
            assert outcome(bound - middle) == outcome(score - middle)
        assert exact(lookahead, game) == score


def test_a_shallow_search_agrees_with_minimax_over_the_evaluation(lookahead):
    def estimate(own, other, depth):
        if not any(successors(own, other)):
            return -estimate(other, own, depth)
        if depth == 0:
            return lookahead.evaluation.lead(own, other)
        return max(-estimate(*sides, depth - 1) for sides in successors(own, other))

    for seed, empties in enumerate((55, 40, 14)):
        game = random_game(seed, empties)
        lookahead.allowance = UNLIMITED
        found = alpha_beta(lookahead, game.position, 3, -BEYOND, BEYOND)
        assert found == pytest.approx(estimate(*game.position.sides(), 3))


def test_the_solver_gives_up_when_its_allowance_is_spent(lookahead):
    lookahead.allowance = 1000
    assert alpha_beta(lookahead, random_game(1, 30).position, 30, -1.0, 1.0) == UNFINISHED
    assert -200 < lookahead.allowance <= 0


def test_the_evaluation_is_the_same_from_every_side_of_the_board(lookahead):
    assert len(set(map(frozenset, PATTERNS))) == len(PATTERNS)
    for seed in range(6):
        sides = random_game(seed, 50 - 8 * seed).position.sides()
        grids = np.array([[discs >> square & 1 for square in range(64)] for discs in sides]).reshape(2, 8, 8)
        images = [np.rot90(each, turns, (1, 2)) for each in (grids, grids[:, ::-1]) for turns in range(4)]
        leads = {
            lookahead.evaluation.lead(*(sum(1 << int(bit) for bit in np.flatnonzero(grid)) for grid in image))
            for image in images
        }
        assert len(leads) == 1


def prediction_error(evaluation, lookahead):
    games = [random_game(seed, 12) for seed in range(60)]
    return np.mean([abs(evaluation.lead(*game.position.sides()) - exact(lookahead, game)) for game in games])


def test_the_shipped_weights_predict_final_scores(lookahead):
    assert prediction_error(lookahead.evaluation, lookahead) < 7


def test_training_learns_and_its_file_reads_back(lookahead, tmp_path):
    result = CliRunner().invoke(train.main, [str(tmp_path / "few.npz"), "--share", "0.001"])
    assert result.exit_code == 0, result.output
    weights, learner = load_weights(tmp_path / "few.npz"), Lookahead()
    use_weights(learner.evaluation, weights * 0)
    untrained = prediction_error(learner.evaluation, lookahead)
    use_weights(learner.evaluation, weights)
    assert prediction_error(learner.evaluation, lookahead) < 0.7 * untrained
    save_weights(tmp_path / "again.npz", weights + FILE_STEP // 3)
    assert np.array_equal(load_weights(tmp_path / "again.npz"), weights)


def test_training_refuses_a_missing_folder_before_it_begins(tmp_path):
    result = CliRunner().invoke(train.main, [str(tmp_path / "nowhere" / "weights.npz")])
    assert result.exit_code == 2
    assert "there is no folder" in result.output


def test_proofs_agree_with_minimax_and_the_best_count_is_played():
    for seed in range(40):
        game = random_game(seed, 1 + seed % 8)
        snapshot = guided(game, sims=200)
        scores = {move: -minimax(*game.after([move]).position.sides()) for move in game.legal_moves()}
        assert {child.move: child.proof.outcome for child in snapshot.children} == {
            move: outcome(score) for move, score in scores.items()
        }
        assert scores[snapshot.move] == max(scores.values()) or snapshot.best.proof.plies == 1


@pytest.mark.parametrize("make", [random_game, close_game])
def test_sixteen_empty_squares_keep_their_outcome(lookahead, make):
    for seed in range(6):
        game = make(seed, 16)
        assert outcome(-exact(lookahead, game.after([guided(game).move]))) == outcome(exact(lookahead, game))


def test_proofs_that_the_tree_finds_are_right(lookahead):
    proven = 0
    for seed in range(3):
        game = close_game(seed, 21)
        for child in guided(game, sims=20_000).children:
            if child.proof:
                proven += 1
                lookahead.allowance = UNLIMITED
                score = alpha_beta(lookahead, game.after([child.move]).position, 20, -1.0, 1.0)
                assert child.proof.outcome == outcome(-score)
    assert proven


def test_a_reused_tree_still_plays_for_the_best_count(lookahead):
    for seed in range(4):
        game, engine = close_game(seed, 22), Engine(Spec.parse("guided:sims=3000,seed=1,memory=16"))
        while not game.is_over():
            before = game.copy()
            game.play(engine.choose(game).move)
            if empties_of(before) <= 14 and not game.is_over():
                assert -exact(lookahead, game) == exact(lookahead, before)


@pytest.mark.parametrize("line", ["d3 c3 b3 d2 e1 d6 d7 e3", "e6 f4 e3 f6 g5 d6 e7 f5"])
def test_a_win_in_one_is_taken(line):
    game = Othello().after(line.split())
    snapshot = guided(game, sims=200)
    assert game.after([snapshot.move]).outcome() == "B+64"
    assert str(snapshot.best.proof) == "win in 1"


def test_a_loss_in_one_is_avoided():
    game = Othello().after(["d3", "c3", "b3", "d2", "e1", "d6", "d7"])
    assert guided(game, sims=200).move != "e3"


def test_a_forced_pass_is_searched_through():
    game = Othello().after(["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"])
    assert game.must_pass()
    snapshot = guided(game, sims=200)
    assert snapshot.move == PASS
    assert len(snapshot.pv) > 1


def test_a_decided_game_is_played_for_the_margin(lookahead):
    """The textbook, to which all wins are alike, throws discs away here."""
    games = [game for seed in range(24) if abs(exact(lookahead, game := random_game(seed, 17))) >= 16]
    best = sum(exact(lookahead, game) for game in games)

    def discs_lost(engine):
        moves = [search(game, engine=engine, seed=1, memory=8).move for game in games]
        return best + sum(
            exact(lookahead, game.after([move])) for game, move in zip(games, moves, strict=True)
        )

    assert discs_lost("guided") < discs_lost("uct") / 2


def test_far_behind_it_does_not_shun_the_best_count_for_ending_sooner(lookahead):
    game = random_game(20, 17)
    assert -exact(lookahead, game.after([guided(game).move])) == exact(lookahead, game) == -52


def test_it_routs_the_textbook_with_a_tenth_of_the_simulations():
    for color in (0, 1):
        game = random_game(color, 56)
        engines = [
            Engine(Spec.parse(f"{name},seed=1,memory=8")) for name in ("guided:sims=200", "uct:sims=2000")
        ]
        while not game.is_over():
            game.play(engines[game.to_move ^ color].analyze(game).move)
        assert game.margin() * (1 - 2 * color) >= 20


def test_openings_vary_with_the_seed_and_repeat_with_it():
    def opening(seed):
        game, engine = Othello(), Engine(Spec.parse("guided:sims=300,memory=8"))
        engine.new_game(seed)
        for _ in range(8):
            game.play(engine.choose(game).move)
        return tuple(game.history)

    openings = [opening(seed) for seed in range(10)]
    assert len(set(openings)) >= 7
    assert opening(0) == openings[0]
