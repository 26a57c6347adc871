import math
import threading

import pytest

from mctsplay.ai import BrokenGame, new_search
from mctsplay.ai.mcts.budget import Control
from mctsplay.ai.mcts.uct import BACK_UP, EXPAND, SELECT, SIMULATE
from mctsplay.ai.players.engine import Engine
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.teaching.lab import MOST_SAMPLES, Lab
from mctsplay.ai.teaching.nim import Nim
from mctsplay.ai.teaching.positions import after, is_over
from mctsplay.games import Go, Gomoku, Othello, TicTacToe, reward_for

GAMES = {
    "go": lambda: Go(5),
    "othello": Othello,
    "gomoku": lambda: Gomoku(7),
    "tictactoe": TicTacToe,
    "nim": Nim,
}


def whole_tree(search):
    """Every edge, by its line of codes."""
    tree, edges, waiting = search.tree, {}, [((), 1)]
    while waiting:
        line, index = waiting.pop()
        node = tree.nodes[index]
        for edge in range(node.first, node.first + node.count):
            edges[*line, tree.move[edge]] = (tree.visits[edge], tree.reward[edge])
            waiting += [((*line, tree.move[edge]), tree.child[edge])] * bool(tree.child[edge])
    return edges


def simulation(lab):
    moments = []
    for _ in range(4):
        lab.step()
        moments.append(lab.moment)
    return moments


# Stepping through a guided search is one more compile for each game, so two of them stand for all.
@pytest.mark.parametrize(
    ("name", "engine"),
    [*((name, "uct") for name in GAMES), ("go", "guided"), ("tictactoe", "guided"), ("nim", "guided")],
)
def test_stepping_grows_the_same_tree_as_running(lab, name, engine):
    stepped = lab(GAMES[name](), f"{engine}:seed=7")
    for _ in range(30):
        simulation(stepped)
    stepped.step()
    stepped.run(50)  # which begins with the half-done simulation
    simulation(stepped)
    plain = new_search(GAMES[name](), engine=engine, seed=7, memory=16)
    plain.run(81)
    assert stepped.search.sims == plain.sims
    assert whole_tree(stepped.search) == whole_tree(plain)


@pytest.mark.parametrize("name", GAMES)
def test_each_phase_of_the_textbook_tells_the_truth(lab, name):
    stepped = lab(GAMES[name](), sims=120)
    for number in range(121, 131):
        select, expand, simulate, back_up = moments = simulation(stepped)
        assert [moment.phase for moment in moments] == [SELECT, EXPAND, SIMULATE, BACK_UP]
        assert select.number == number and select.path
        for hop in select.path:
            wins, visits = hop.before
            formula = wins / visits + math.sqrt(2 * math.log(hop.parent_visits) / visits)
            assert hop.options[0].move == hop.move and hop.options[0].score == pytest.approx(formula)
            assert formula == pytest.approx(max(option.score for option in hop.options))
        if not select.ended:
            assert select.untried and expand.path[-1].added and expand.path[-1].before == (0, 0)
        end = after(stepped.game, [*simulate.line, *simulate.playout])
        if name != "go":  # whose playouts are counted as they stand
            assert is_over(end) and end.result() == simulate.reward
        for hop in back_up.path:
            assert hop.after == (
                hop.before.wins + reward_for(hop.mover, simulate.reward),
                hop.before.visits + 1,
            )


@pytest.mark.parametrize("engine", ["uct", "guided"])
def test_the_next_choice_is_the_one_that_selection_makes(lab, engine):
    stepped, choices = lab(Go(5), f"{engine}:seed=1", sims=600), set()
    for c in (0, 0.2, 1, 10):
        stepped.set_c(c)
        expected = stepped.next_choice()
        assert simulation(stepped)[0].line[0] == expected.move
        choices.add(expected.move)
    assert len(choices) > 1


@pytest.mark.parametrize("moves", ["a1 a2 b1 b2 c1", "a1 a2 b1 b2"])
def test_a_finished_search_stays_as_it_is(lab, moves):
    stepped = lab(TicTacToe().after(moves.split()), "guided:seed=1", sims=100)
    sims = stepped.search.sims
    stepped.step()
    assert stepped.search.finished and stepped.moment is None and stepped.search.sims == sims


def test_the_history_of_shares_stays_small_and_ends_at_the_present(lab):
    run = lab(TicTacToe(), sims=20_001)
    children = run.snapshot().children
    shares = run.shares([child.move for child in children])
    assert MOST_SAMPLES / 2 <= len(shares.sims) <= MOST_SAMPLES + 1 and shares.sims[-1] == 20_001
    assert [values[-1] for _, values in shares.moves] == [child.visits / 20_001 for child in children]


def test_a_lab_borrows_the_tree_of_an_engine_and_leaves_it_alone():
    game, engine = TicTacToe(), Engine(Spec.parse("uct:sims=700,seed=2,memory=16"))
    built = engine.analyze(game)
    borrowed = Lab(game, sims=5, engines=[engine])
    borrowed.open()
    assert borrowed.snapshot().children == built.children
    borrowed.run(100)
    assert borrowed.visits == 800 and engine.copy_of_tree(game).snapshot().children == built.children
    assert engine.copy_of_tree(game.after(["a1"])) is None


def test_a_copy_taken_during_a_search_is_whole():
    game, engine = TicTacToe(), Engine(Spec.parse("uct:threads=2,memory=1"))  # so small that it prunes often
    running = threading.Event()
    control = Control(report=lambda _: running.set(), interval=0)
    thread = threading.Thread(target=engine.analyze, args=(game, control, True))
    thread.start()
    try:
        assert running.wait(300)
        for _ in range(5):
            twin = engine.copy_of_tree(game)
            twin.run(100)
            snapshot = twin.snapshot()
            assert sum(child.visits for child in snapshot.children) == snapshot.root_visits
    finally:
        control.stop()
        thread.join()


def test_moves_that_cannot_be_recognised_are_refused_by_name(lab):
    class Opaque(Nim):
        def __deepcopy__(self, memo):
            return Opaque(self.stones)

        def legal_moves(self):
            return [object()] * bool(self.stones)

        def play(self, move):
            self.stones -= 1

    with pytest.raises(BrokenGame, match=r"Opaque.legal_moves\(\)"):
        lab(Opaque())
