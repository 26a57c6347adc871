"""What holds for every search: counts, formulas, seeds, threads and memory."""

import math

import pytest

from mctsplay.ai import new_search, search
from mctsplay.ai.mcts.tree import ROOT
from mctsplay.games import GAMES, BadOption, Go, Gomoku, Othello, TicTacToe, create

every_game = pytest.mark.parametrize("name", GAMES)
both_engines = pytest.mark.parametrize("engine", ["uct", "guided"])


def opened(name):
    """A position that is far from proven."""
    return create(name).after(["h8", "h9"] if name == "gomoku" else [])


def counts(snapshot):
    return [(child.move, child.visits, child.q, child.pv) for child in snapshot.children]


@every_game
def test_the_textbook_reports_its_own_formula(name):
    game = create(name)
    result = search(game, engine="uct", sims=1234, c=0.9, seed=1)
    assert result.sims == result.root_visits == sum(child.visits for child in result.children) == 1234
    assert sorted(child.move for child in result.children) == sorted(game.sensible_moves())
    for child in result.children:
        assert child.value == child.q
        assert child.bonus == pytest.approx(0.9 * math.sqrt(math.log(1234) / child.visits))
        assert child.score == child.value + child.bonus
    assert result.move == result.pv[0] == max(result.children, key=lambda child: child.visits).move
    assert not game.history


@every_game
@both_engines
def test_the_next_simulation_goes_to_the_highest_score(name, engine):
    tree = new_search(opened(name), engine=engine, seed=2)
    tree.run(300)
    for _ in range(10):
        before = tree.snapshot()
        tree.run(1)
        (chosen,) = (
            each for each in tree.snapshot().children if each.visits > before.child(each.move).visits
        )
        assert before.child(chosen.move).score == pytest.approx(max(each.score for each in before.children))


@every_game
@both_engines
def test_every_line_is_legal(name, engine):
    game = opened(name)
    for child in search(game, engine=engine, sims=1500, seed=3).children[:5]:
        assert len(game.after(child.pv).history) == len(game.history) + len(child.pv)


def test_every_move_is_tried_once_before_any_twice():
    result = search(Gomoku(), engine="uct", sims=100, seed=1)
    assert [child.visits for child in result.children] == [1] * 100 + [0] * 125
    assert result.children[-1][2:6] == (None, None, None, None)


@every_game
@both_engines
def test_a_seed_fixes_the_tree_however_it_is_sliced(name, engine):
    whole, sliced, other = (new_search(opened(name), engine=engine, seed=seed) for seed in (5, 5, 6))
    whole.run(600)
    other.run(600)
    for sims in (1, 99, 7, 493):
        sliced.run(sims)
    assert counts(whole.snapshot()) == counts(sliced.snapshot())
    assert engine == "guided" or counts(whole.snapshot()) != counts(other.snapshot())


@both_engines
@pytest.mark.parametrize("parallel", ["tree", "root"])
def test_threads_lose_no_visit(engine, parallel):
    result = search(Othello(), engine=engine, sims=20_001, threads=3, parallel=parallel, seed=1)
    assert result.sims == result.root_visits == sum(child.visits for child in result.children) == 20_001
    assert all(0.3 < child.q < 0.7 for child in result.children)


def test_leaf_parallel_plays_each_leaf_once_for_each_thread():
    tree = new_search(TicTacToe(), engine="uct", threads=3, parallel="leaf", seed=1)
    tree.run(27)
    result = tree.snapshot()
    assert [child.visits for child in result.children] == [3] * 9
    assert any(0 < child.q < 1 for child in result.children)
    assert search(TicTacToe(), engine="uct", sims=28, threads=3, parallel="leaf").root_visits == 28


@both_engines
@pytest.mark.parametrize("threads", [1, 2])
def test_a_full_tree_is_pruned_and_the_search_goes_on(engine, threads):
    game = Othello()
    tree = new_search(game, engine=engine, memory=1, threads=threads, seed=1)
    tree.run(60_000)
    result = tree.snapshot()
    assert result.root_visits == sum(child.visits for child in result.children) == 60_000
    assert result.nodes < 2**20 // 32
    assert len(game.after(result.pv).history) >= 4


def test_pruning_does_not_depend_on_slicing():
    whole, sliced = (new_search(Othello(), engine="uct", memory=1, seed=1) for _ in range(2))
    whole.run(42_000)
    for _ in range(60):
        sliced.run(700)
    assert counts(whole.snapshot()) == counts(sliced.snapshot())


@both_engines
def test_reuse_keeps_the_subtree_and_counts_only_new_simulations(engine):
    game = Othello()
    tree = new_search(game, engine=engine, reuse=True, seed=1)
    tree.run(3000)
    line = tree.snapshot().pv[:2]
    below = tree.snapshot(line)
    tree.move_to(game.after(line), seed=2)
    assert counts(tree.snapshot())[:2] == counts(below)[:2]
    tree.run(500)
    assert (tree.sims, tree.snapshot().root_visits) == (500, below.root_visits + 500)


def test_a_tree_is_not_reused_under_another_komi():
    tree = new_search(Go(5), engine="uct", reuse=True, seed=1)
    tree.run(2000)
    tree.move_to(Go(5, komi=0.5).after(["C3"]), seed=2)
    assert tree.snapshot().root_visits == 0


@both_engines
def test_a_kept_tree_with_a_move_that_is_now_illegal_is_dropped(engine):
    """As when a node is shared with a line on which superko allowed the move."""
    game = Go(5)
    kept = new_search(game, engine=engine, reuse=True, seed=1)
    kept.run(3000)
    move = kept.snapshot().move
    below = kept.tree.nodes[kept.child_of(ROOT, game.encode(move))]
    kept.tree.move[below.first] = game.encode(move)
    kept.move_to(game.after([move]), seed=2)
    assert kept.snapshot().root_visits == 0 and not kept.snapshot().child(move)


@pytest.mark.parametrize("seed", range(5))
def test_the_pv_takes_the_move_that_each_of_its_positions_would_play(seed):
    tree = new_search(Go(4), engine="uct", seed=seed)
    tree.run(2000)
    pv = tree.snapshot().pv
    assert len(pv) > 2 and pv == [tree.snapshot(pv[:depth]).move for depth in range(len(pv))]


def test_the_highest_q_can_be_the_final_move():
    results = [search(Go(5), engine="uct", sims=400, final="q", seed=seed) for seed in range(5)]
    assert all(result.best.q == max(child.q for child in result.children) for result in results)


def test_the_first_budget_reached_ends_the_search():
    assert search(Othello(), engine="uct", sims=50, time=600, threads=1).sims == 50
    assert 0 < search(Othello(), engine="uct", sims=10**9, time=0.02).sims < 10**9


def test_a_finished_game_has_no_move():
    result = search(TicTacToe().after(["a1", "b1", "a2", "b2", "a3"]))
    assert (result.move, result.children, result.sims) == (None, (), 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sims": 0}, "sims must be a whole number from 1 to"),
        ({"sims": 1.5}, "sims must be a whole number"),
        ({"c": "nan"}, "c must be a number from 0 to"),
        ({"time": -1}, "time must be"),
        ({"memory": "lots"}, "memory must be a size"),
        ({"rave": "maybe"}, "rave must be on or off"),
        ({"level": 11}, "level must be a whole number from 1 to 10"),
        ({"simz": 5}, "no setting 'simz'"),
        ({"engine": "random"}, "must be a tree search"),
    ],
)
def test_a_wrong_setting_is_named(options, message):
    with pytest.raises(BadOption, match=message):
        search(TicTacToe(), **options)


def test_more_memory_than_the_machine_has_is_a_wrong_option(monkeypatch):
    def refuse(*_, **__):
        raise OSError

    monkeypatch.setattr("mmap.mmap", refuse)
    with pytest.raises(BadOption, match="cannot set aside 32,768 MiB"):
        search(TicTacToe(), memory="32G")
