"""Examples with known answers, through the search's own selection and backup."""

import math
from dataclasses import dataclass

import pytest

from mctsplay.ai import new_search
from mctsplay.ai.mcts.tree import ROOT
from mctsplay.ai.mcts.uct import BACK_UP, EXPAND, SELECT, SIMULATE
from mctsplay.ai.teaching.bandits import EPSILON_GREEDY, GREEDY, UCB1, Race
from mctsplay.ai.teaching.needles import Floor
from mctsplay.ai.teaching.nim import Nim
from mctsplay.games import Game
from mctsplay.games.native import I32, struct
from mctsplay.games.position import Position


@dataclass
class Corridor:
    """A game of so many turns, each with so many moves, whose winner is settled."""

    moves: int
    turns: int
    reward: float = 1
    to_move: int = 0

    def legal_moves(self):
        return list(range(self.moves)) if self.turns else []

    def play(self, move):
        self.turns, self.to_move = self.turns - 1, 1 - self.to_move

    def result(self):
        return self.reward


def give_edges(tree, node, counts):
    assert tree.grow(node, len(counts))
    node.legal = len(counts)
    for move, (wins, visits) in enumerate(counts):
        tree.count(tree.add_edge(node, move), visits, wins)


@pytest.mark.parametrize(
    ("parent", "counts", "scores", "chosen"),
    [
        (3, [(1, 1), (0, 1), (1, 1)], [2.48, 1.48, 2.48], 0),
        (4, [(1, 2), (0, 1), (1, 1)], [1.68, 1.67, 2.67], 2),
        (12, [(4, 6), (1, 4), (1, 2)], [1.58, 1.36, 2.08], 2),
        (105, [(0.25 * 50, 50), (0.6 * 5, 5), (0.6 * 50, 50)], [0.68, 1.96, 1.03], 1),
        (2, [(10, 1), (5, 1)], [11.18, 6.18], 0),
    ],
)
def test_selection(parent, counts, scores, chosen):
    search = new_search(Corridor(len(counts), 2), engine="uct", memory=1)
    root = search.tree.nodes[ROOT]
    root.visits = parent
    give_edges(search.tree, root, counts)
    snapshot = search.snapshot()
    assert [round(snapshot.child(move).score, 2) for move in range(len(counts))] == scores
    assert search.run_phase(SELECT).path[0].offset == chosen


def test_backup_credits_each_win_to_the_player_who_moved():
    search = new_search(Corridor(1, 6, reward=1), engine="uct", memory=1)  # the fifth move is player 0's
    tree, index = search.tree, ROOT
    tree.nodes[ROOT].visits = 10
    for wins, visits in [(6, 10), (3, 5), (2, 3), (1, 1)]:
        give_edges(tree, tree.nodes[index], [(wins, visits)])
        edge, index = (
            tree.nodes[index].first,
            tree.new_node(1 - tree.nodes[index].mover, visits, visits - wins),
        )
        tree.child[edge] = index
    for phase in (SELECT, EXPAND, SIMULATE, BACK_UP):
        search.run_phase(phase)
    path = [search.snapshot([0] * depth).children[0] for depth in range(5)]
    counts = [(round(child.q * child.visits), child.visits) for child in path]
    assert counts == [(7, 11), (3, 6), (3, 4), (1, 2), (1, 1)]


@struct
class Heap(Position):
    stones: I32

    def list_moves(self, moves):
        for code in range(min(3, self.stones)):
            moves.add(code)

    def play(self, code):
        self.stones -= code + 1
        self.to_move = 1 - self.to_move

    def is_over(self):
        return self.stones == 0

    def result(self):
        return float(self.to_move)


class CompiledNim(Game):
    """a1, b1 and c1 take one, two and three stones. Two million simulations are too many for plain Python."""

    name = title = "nim"

    def __init__(self):
        super().__init__(Heap(stones=15), 3, 1)

    @classmethod
    def code_at(cls, column, row, width):
        return column


def test_nim_needs_ten_thousand_simulations():
    game, right = CompiledNim(), {2000: 0, 10_000: 0}
    search = new_search(game, engine="uct", memory=16)
    for seed in range(200):
        search.move_to(game, seed)
        for sims in right:
            search.run(sims - search.sims)
            right[sims] += search.snapshot().move == "c1"
    assert right[10_000] == 200
    assert 40 <= right[2000] <= 100


def test_the_lessons_nim_grows_the_same_tree_as_the_compiled_one():
    searches = [new_search(game, engine="uct", seed=5, memory=16) for game in (Nim(15), CompiledNim())]
    for search in searches:
        search.run(500)
    plain, compiled = ([child[1:6] for child in search.snapshot().children] for search in searches)
    assert plain == compiled


def test_ucb1_starts_behind_and_ends_far_ahead():
    race = Race(runs=60)
    for pulls in (10_000, 50_000, 100_000):
        race.run_to(pulls)
    early, middle, late = (standing.regrets for standing in race.standings[1:])
    assert early[UCB1] == pytest.approx(230, rel=0.05)
    assert early[EPSILON_GREEDY] == pytest.approx(200, rel=0.05)
    assert late[UCB1] == pytest.approx(400, rel=0.05)
    assert late[EPSILON_GREEDY] == pytest.approx(2000, rel=0.05)
    # Twice the pulls double a straight line, and add a little to a logarithm.
    assert late[UCB1] / middle[UCB1] < 1.2
    assert late[GREEDY] / middle[GREEDY] == pytest.approx(2, rel=0.02)
    assert 0 < race.standings[-1].stuck < 30


@pytest.mark.parametrize("length", [0.5, 1.0])
def test_a_needle_crosses_with_probability_two_l_over_pi_d(length):
    floor = Floor(length, seed=1)
    floor.drop(40_000)
    assert floor.crossed / floor.dropped == pytest.approx(2 * length / math.pi, abs=0.01)


def test_the_needles_error_shrinks_like_one_over_root_n():
    floors = [Floor(seed=seed) for seed in range(100)]
    for dropped in (100, 1600):
        for floor in floors:
            floor.drop(dropped - floor.dropped)
        errors = [floor.estimate(floor.dropped, floor.crossed) - math.pi for floor in floors]
        assert math.hypot(*errors) / 10 == pytest.approx(floors[0].usual_error(dropped), rel=0.2)
    assert floors[0].usual_error(100) == pytest.approx(4 * floors[0].usual_error(1600))
