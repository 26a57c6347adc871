"""Q and the chances are real, whatever the search adds to a reward and whichever move is played."""

import dataclasses

import pytest

from mctsplay.ai import search
from mctsplay.ai.api import new_search
from mctsplay.ai.mcts.snapshot import Child, Proof, Snapshot
from mctsplay.ai.networks.evaluator import NetworkEvaluator
from mctsplay.ai.players.engine import Engine
from mctsplay.ai.players.factory import create_player
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.teaching.stepper import Stepper
from mctsplay.games import BLACK, PASS, Go, Othello, reward_for

ENGINES = ["guided:sims=600", "guided:sims=600,threads=2", "guided:sims=600,threads=2,parallel=root"]


@pytest.mark.parametrize("engine", [*ENGINES, "puct:sims=60", "puct:sims=60,lambda=0", "policy"])
@pytest.mark.parametrize("moves", [[], ["E4"]])
def test_nine_stones_are_no_even_game(engine, moves):
    game = Go(9, handicap=9).after(moves)
    snapshot = create_player(Spec.parse(engine).with_options(seed=1)).choose(game).snapshot
    assert reward_for(game.to_move, snapshot.chances) > 0.9


@pytest.mark.parametrize("engine", ["guided:sims=300", "puct:sims=30"])
def test_nor_are_they_on_a_large_board_where_playouts_squander_them(engine):
    found = search(Go(19, handicap=9), engine=engine, seed=1)
    assert found.chances < 0.15 and found.chances < found.best.q
    even = search(Go(19), engine=engine, seed=1)
    assert even.chances == even.best.q


def test_q_is_the_mean_of_the_same_playouts_at_the_real_komi():
    """Through widening, in a node below the root too. The margin's share of a reward is under 0.03."""
    stepper, rewards = Stepper(new_search(Go(7, handicap=4), engine="guided:c=0.1,width=1", seed=1)), {}
    for _ in range(150):
        for _ in range(4):
            stepper.step()
        moment = stepper.moment
        end = Go(7, handicap=4).after(moment.line)
        board = stepper.search.simulations[0].guide.playout.board
        lead = board.area_lead(stepper.search.simulations[0].moves) - end.position.komi
        assert moment.reward == pytest.approx(float(lead > 0), abs=0.03)
        for depth, hop in enumerate(moment.path, 1):
            rewards.setdefault(tuple(moment.line[:depth]), []).append(reward_for(hop.mover, moment.reward))
    assert max(map(len, rewards)) > 2
    for (*line, move), own in rewards.items():
        assert stepper.search.snapshot(line).child(move).q == pytest.approx(sum(own) / len(own))


def test_a_kept_tree_keeps_its_real_chances():
    game, engine = Go(9, handicap=9), Engine(Spec.parse("guided:sims=2000,seed=1"))
    game.play(engine.analyze(game).move)
    engine.retune(engine.spec.with_options(sims=1))
    kept = engine.analyze(game)
    assert kept.root_visits > 50 and kept.chances > 0.95 > kept.best.merit


def test_the_networks_value_is_its_own_at_the_real_komi():
    game = Go(13, handicap=6)
    leaf = search(game, engine="puct:sims=1,lambda=0,symmetries=8", seed=1).children[0]
    _, value = NetworkEvaluator(game, None).policy(game.after([leaf.move]))
    assert leaf.q == pytest.approx(1 - value, abs=0.05) and leaf.merit > leaf.q + 0.1


def test_a_whim_is_no_part_of_q():
    plain, swayed = (
        search(Othello(), engine=f"guided:sims=4,c=1000,whim={whim}", seed=1) for whim in (0, 0.5)
    )
    for child in plain.children:
        assert swayed.child(child.move).q == pytest.approx(child.q)
    assert max(abs(child.value - child.q) for child in swayed.children) > 0.01


def child(move, visits, q, proof=None):
    return Child(move, visits, q, None, None, None, None, proof, (move,))


@pytest.mark.parametrize("played", [child(PASS, 0, None), child(PASS, 1, 0.0), None])
def test_a_move_that_was_hardly_tried_leaves_the_chances_to_the_search(played):
    children = (child("B1", 60, 0.3, Proof("loss", 2)), child("A1", 40, 0.9), *filter(None, [played]))
    snapshot = Snapshot("go", "guided", "", BLACK, PASS, children, 100, 100, 0.0, 1.0)
    assert (snapshot.chances, snapshot.pv) == (0.9, [PASS])
    assert dataclasses.replace(snapshot, move="B1").chances == 0
