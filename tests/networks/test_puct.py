"""The search with a network, and the network with no search."""

import math

import pytest

from mctsplay.ai import new_search, search
from mctsplay.ai.mcts.uct import BACK_UP, EXPAND, SELECT, SIMULATE
from mctsplay.ai.networks import ALPHAZERO
from mctsplay.ai.networks.evaluator import NetworkEvaluator
from mctsplay.ai.players.factory import create_player
from mctsplay.ai.teaching.truth import true_values
from mctsplay.games import GAMES, BadOption, Go, Gomoku, Othello, TicTacToe, create


def counts(snapshot):
    return [(child.move, child.visits, child.q) for child in snapshot.children]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("options", [{}, {"batch": 16, "threads": 2, "symmetries": 2}])
def test_the_counts_are_exact_and_the_score_is_puct(name, options):
    result = search(create(name), engine="puct", sims=75, seed=1, solver=False, **options)
    assert result.sims == result.root_visits == sum(child.visits for child in result.children) == 75
    assert sum(child.prior for child in result.children) == pytest.approx(1, abs=1e-4)
    for child in result.children:
        assert child.bonus == pytest.approx(result.c * child.prior * math.sqrt(75) / (1 + child.visits))
        assert not child.visits or child.value == pytest.approx(child.merit)


def test_a_seed_fixes_the_tree_however_it_is_sliced():
    whole, sliced = (new_search(Go(7), engine="puct", seed=3, batch=8) for _ in range(2))
    whole.run(100)
    for sims in (1, 2, 30, 7, 60):
        sliced.run(sims)
        assert (
            sum(child.visits for child in sliced.snapshot().children) == sliced.sims
        )  # no virtual loss is left
    assert counts(whole.snapshot()) == counts(sliced.snapshot())


def test_leaves_go_to_the_network_in_batches_and_none_twice(monkeypatch):
    batches, evaluate = [], NetworkEvaluator.evaluate
    monkeypatch.setattr(
        NetworkEvaluator, "evaluate", lambda self, *given: batches.append(given[0]) or evaluate(self, *given)
    )
    search(Go(9), engine="puct", sims=200, seed=1, batch=8)
    asked = [question for batch in batches for question in batch]
    assert max(map(len, batches)) == 8 and len(batches) < 70
    assert len(asked) <= len(set(asked)) + 4  # two lines can meet within one batch


def test_a_tiny_memory_bounds_the_tree_and_the_cache():
    tiny = new_search(Gomoku(9), engine="puct", seed=1, memory=1, solver=False)
    tiny.run(1200)
    assert tiny.snapshot().root_visits == 1200 and 0 < len(tiny._cache._evaluations) < 40


@pytest.mark.parametrize("share", [0, 0.25, 1])
def test_lambda_is_the_playouts_share_of_a_leaf(share):
    game = Go(7)
    stepped = new_search(game, engine="puct", seed=1, symmetries=8, lambda_=share)
    stepped.run(30)
    *_, simulation = (stepped.run_phase(phase) for phase in (SELECT, EXPAND, SIMULATE))
    leaf = game.after(map(game.decode, simulation.line()))
    value = NetworkEvaluator(leaf, None).policy(leaf)[1]
    assert simulation.value == pytest.approx(1 - value if leaf.to_move else value, abs=1e-5)
    assert (simulation.trace.count > 0) == (share > 0)
    assert simulation.reward == pytest.approx(
        (1 - share) * simulation.value + share * simulation.playout_reward
    )
    stepped.run_phase(BACK_UP)
    assert stepped.snapshot().root_visits == 31


def test_alone_the_roots_priors_are_the_policy_and_noise_takes_its_share():
    game = Othello().after(["f5", "d6"])
    policy = NetworkEvaluator(game, None).policy(game)[0]
    plain, noisy = (
        search(game, engine="puct", sims=1, seed=1, **ALPHAZERO, noise=share) for share in (0, 0.25)
    )
    assert {child.move: child.prior for child in plain.children} == pytest.approx(policy, abs=1e-4)
    added = [child.prior - 0.75 * policy[child.move] for child in noisy.children]
    assert min(added) > -1e-4 and sum(added) == pytest.approx(0.25, abs=1e-4)


def test_temperature_draws_the_move_by_its_visits():
    results = [search(TicTacToe(), engine="uct", sims=60, seed=seed, temperature=1) for seed in range(150)]
    expected = sum(result.children[0].visits / 60 for result in results)
    assert sum(result.move == result.children[0].move for result in results) == pytest.approx(
        expected, abs=15
    )


@pytest.mark.parametrize("size", [5, (4, 7), 19])
def test_the_eight_symmetries_give_a_mirrored_board_the_mirrored_opinion(size):
    game, mirrored = Go(size), Go(size)

    def mirror(move):
        point = game.point_of(move)
        return game.move_at((game.width - 1 - point[0], point[1])) if point else move

    for move in ("B2", "C4", "B3"):
        game.play(move)
        mirrored.play(mirror(move))
    (policy, value), (other, other_value) = (
        NetworkEvaluator(each, None).policy(each) for each in (game, mirrored)
    )
    assert {mirror(move): prior for move, prior in policy.items()} == pytest.approx(other, abs=1e-4)
    assert value == pytest.approx(other_value, abs=1e-4)


def test_the_value_follows_the_komi():
    values = [NetworkEvaluator(game, None).policy(game)[1] for game in (Go(komi=-20), Go(), Go(komi=40))]
    assert values[0] > 0.7 > values[1] > 0.3 > values[2]


@pytest.mark.parametrize("name", GAMES)
def test_the_policy_beats_random_play_with_no_search(name):
    game, ours, theirs = create(name), create_player("policy"), create_player("random:seed=2")
    while not game.is_over():
        decision = (theirs if game.to_move else ours).choose(game)
        assert decision.snapshot is None or decision.snapshot.sims == 0
        game.play(decision.move)
    assert game.result() == 1


def test_the_policy_never_loses_at_tictactoe():
    player, waiting, seen = create_player("policy"), [(TicTacToe(), 0), (TicTacToe(), 1)], 0
    while waiting:
        game, color = waiting.pop()
        if game.is_over():
            seen += 1
            assert game.result() != color
        else:
            moves = [player.choose(game).move] if game.to_move == color else game.legal_moves()
            waiting += [(game.after([move]), color) for move in moves]
    assert seen > 300


def test_200_simulations_block_a_row():
    game = Gomoku().after(["h8", "g8", "i8", "a1", "j8", "a3", "k8"])
    assert search(game, engine="puct", sims=200).move == "l8"
    game = TicTacToe().after(["a1", "b2", "c3"])
    assert true_values(game)[search(game, engine="puct", sims=200).move] == 0.5


def test_only_puct_takes_a_networks_settings():
    with pytest.raises(BadOption, match="guided has no setting 'net'"):
        create_player("guided:net=x.onnx")
    with pytest.raises(BadOption, match="lambda must be a number from 0 to 1"):
        create_player("puct:lambda=2")
