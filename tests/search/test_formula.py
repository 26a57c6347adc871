"""The selection formula is written once: the one that reports show is the one that selection runs."""

import math
import re

import pytest

from mctsplay.ai import new_search
from mctsplay.ai.teaching.lab import Lab
from mctsplay.ai.teaching.nim import Nim
from mctsplay.games import TicTacToe
from mctsplay.games.native import Struct, struct
from mctsplay.tui.glass import narration
from mctsplay.tui.look import Look


@struct
class Ucb1Tuned(Struct):
    bonus_text = "c·√(ln N / n · min(1/4, Q·(1 - Q) + √(2·ln N / n)))"

    def bonus(self, c, q, sqrt_log_parent_visits, inverse_sqrt_visits):
        width = sqrt_log_parent_visits * inverse_sqrt_visits
        return c * width * math.sqrt(min(0.25, q * (1 - q) + math.sqrt(2) * width))


@pytest.mark.parametrize(("game", "engine"), [(TicTacToe, "uct"), (Nim, "uct"), (Nim, "guided")])
def test_another_formula_takes_one_class(game, engine, monkeypatch):
    monkeypatch.setattr("mctsplay.ai.mcts.search.Ucb1", Ucb1Tuned)
    search = new_search(game(), engine=engine, c=1, seed=1, memory=1)
    search.run(100)
    for _ in range(30):
        before = search.snapshot()
        search.run(1)
        after = search.snapshot()
        (chosen,) = (child for child in before.children if after.child(child.move).visits > child.visits)
        assert chosen.score == pytest.approx(max(child.score for child in before.children))
        share = math.log(before.root_visits) / chosen.visits
        variance = chosen.q * (1 - chosen.q) + math.sqrt(2 * share)
        assert chosen.bonus == pytest.approx(math.sqrt(share * min(0.25, variance)))
    assert before.formula.endswith(Ucb1Tuned.bonus_text)


def test_the_stepper_works_out_that_formula(monkeypatch):
    monkeypatch.setattr("mctsplay.ai.mcts.search.Ucb1", Ucb1Tuned)
    lab = Lab(Nim(), sims=100)
    lab.step()
    hop = lab.moment.path[0]
    filled, total = narration._sum(Look(), hop.options[0], hop, lab.moment, 3, roomy=True)
    python = re.sub(r"ln (\d+)", r"log(\1)", filled).replace("√", "sqrt").replace("·", "*")
    assert eval(python, vars(math).copy()) == pytest.approx(float(total.split()[-1]), abs=0.005)
