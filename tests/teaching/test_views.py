"""The facts behind the explorer, the heat maps, "why not?" and the lessons."""

import dataclasses
import re

import pytest
from sgfmill import sgf

from mctsplay.ai import Child, Proof
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.teaching.experiments import duel, flat_trap, hidden_win, try_c
from mctsplay.ai.teaching.export import as_dot, as_sgf, top_of, walk
from mctsplay.ai.teaching.heat import heat_maps
from mctsplay.ai.teaching.nim import Nim
from mctsplay.ai.teaching.truth import true_values
from mctsplay.ai.teaching.why import before_playing, disagreement, why_not
from mctsplay.games import BLACK, WHITE, Go, IllegalMove, Othello, TicTacToe, UserError
from mctsplay.sgf import final_game, load


def test_true_values_are_the_known_ones():
    assert set(true_values(TicTacToe()).values()) == {0.5}
    assert [move for move, value in true_values(TicTacToe().after(["a1"])).items() if value] == ["b2"]
    for stones in range(1, 16):
        wins = [move for move, value in true_values(Nim(stones)).items() if value]
        assert wins == [f"take {stones % 4}"] * bool(stones % 4)
    assert true_values(Othello()) is None


def test_the_lessons_positions_are_as_their_text_says():
    assert {move for move, value in true_values(flat_trap()).items() if value} == {"c1", "c3"}
    values = true_values(hidden_win())
    assert [move for move in values if values[move] == 1] == ["a1"] and values["b2"] == 0.5


def test_too_little_and_too_much_exploring_both_miss_the_win():
    none, some, much = (try_c(hidden_win(), c, 1000, 40) for c in (0, 0.7, 10))
    assert none.right < 0.6 and some.right > 0.9 and much.right < 0.6
    assert none.focus > 0.8 and much.focus < 0.25


def test_a_duel_gives_the_first_players_rewards():
    rewards = list(duel(TicTacToe(), [Spec.parse("uct:sims=2000"), Spec("random")], 6, seed=1))
    assert len(rewards) == 6 and min(rewards) >= 0.5 and sum(rewards) > 4


def test_the_top_of_the_tree_is_its_most_visited_moves(lab):
    run = lab(TicTacToe(), sims=5000)
    branches = list(walk(top_of(run, size=30)))
    assert len(branches) == 30
    assert all(parent is None or parent.child.visits >= branch.child.visits for parent, branch in branches)
    best = [branch.child.move for _, branch in branches if branch.best]
    assert best and best == run.snapshot().pv[: len(best)]


def test_dot_is_a_tree_with_the_real_counts(lab):
    run = lab(TicTacToe(), sims=2000)
    text, best = as_dot(run), run.snapshot().best
    nodes, heads = re.findall(r"^  (n\d+) \[", text, re.MULTILINE), re.findall(r"-> (n\d+)", text)
    assert len(nodes) == 61 and sorted(heads) == sorted(nodes[1:])
    assert rf'"X {best.move}\n{best.visits:,} visits\nQ {best.q:.3f}"' in text


def test_a_move_cannot_break_out_of_its_dot_label(lab):
    class Quoted(Nim):
        sides = ('a"];\x1b', "b\\")

        def __deepcopy__(self, memo):
            return Quoted(self.stones, self.to_move)

    text = as_dot(lab(Quoted(3), sims=20))
    assert "\x1b" not in text
    assert all(
        re.fullmatch(r'  n\d+ \[label="([^"\\]|\\.)*", [^"]*\];', line)
        for line in text.splitlines()
        if "label" in line
    )


def test_sgf_holds_the_game_and_then_the_best_line(lab, tmp_path):
    run = lab(Go(5).after(["C3", "B2"]), sims=3000)
    pv = run.snapshot().pv
    text = as_sgf(run, pv[:1])
    (tmp_path / "tree.sgf").write_text(text, "utf-8")
    moves = [turn.move for turn in final_game(load(tmp_path / "tree.sgf")).history]
    assert len(moves) > 3 and moves == ["C3", "B2", *pv][: len(moves)]
    fork = sgf.Sgf_game.from_string(text).get_main_sequence()[3]
    assert len(fork) == 5 and re.fullmatch(r"\d+ visits, Q 0\.\d+ for White", fork[0].get("C"))


def test_sgf_is_refused_for_a_game_that_it_cannot_write(lab):
    with pytest.raises(UserError, match="DOT"):
        as_sgf(lab(Nim(), sims=10))


@pytest.mark.parametrize("engine", ["uct", "guided"])
def test_why_not_finds_the_refutation_and_its_cost(lab, engine):
    answer = why_not(lab(TicTacToe().after(["a1", "b2", "a2"]), f"{engine}:seed=1"), "c1", 5000)
    assert answer.mine.line[0] == "a3" and answer.engines.move == "a3"
    assert answer.cost == pytest.approx(0.5, abs=0.06)
    assert (answer.mine.certain, answer.engines.certain) == (
        ("loss", "draw") if engine == "guided" else (None, None)
    )


def test_why_not_a_winning_move_or_an_illegal_one(lab):
    asked = lab(TicTacToe().after(["a1", "a2", "b1", "b2"]))
    answer = why_not(asked, "c1", 1000)
    assert answer.cost == 0 and answer.mine.certain == "win"
    with pytest.raises(IllegalMove, match="occupied"):
        why_not(asked, "a1", 1000)


def test_asking_about_a_stone_goes_back_to_before_it():
    game = TicTacToe().after(["a1", "b2", "c3"])
    assert [len(before_playing(game, move).history) for move in ("c3", "b2")] == [2, 1]
    assert before_playing(game, "a1") is None and before_playing(game, "a2") is None


@pytest.mark.parametrize(
    ("visits", "q", "proof", "reason"),
    [
        (4, 0.75, None, "lucky"),
        (400, 0.75, None, "rose late"),
        (9, 0.9, Proof("loss", 2), "proven loss"),
        (9, 0.5, None, None),
    ],
)
def test_one_line_says_why_the_best_q_is_not_played(lab, visits, q, proof, reason):
    children = (
        Child("b2", 900, 0.6, 0.6, 0, 0.6, None, None, ()),
        Child("a1", visits, q, q, 0, q, None, proof, ()),
    )
    line = disagreement(dataclasses.replace(lab(TicTacToe()).snapshot(), move="b2", children=children))
    assert line is None if reason is None else reason in line and line.startswith("a1") and len(line) < 79


@pytest.mark.parametrize(
    ("rare_q", "line"),
    [
        (0.1, "b2 has the most visits, but a1 is played for its better Q."),
        (0.9, "c3 has the best Q, but on 4 visits to a1's 300 it may just be lucky."),
    ],
)
def test_one_line_explains_a_move_that_is_played_for_its_q(lab, rare_q, line):
    rows = (("b2", 900, 0.6), ("a1", 300, 0.7), ("c3", 4, rare_q))
    children = tuple(Child(move, visits, q, q, 0, q, None, None, ()) for move, visits, q in rows)
    snapshot = dataclasses.replace(lab(TicTacToe()).snapshot(), move="a1", children=children)
    assert disagreement(snapshot) == line


def test_heat_maps(lab):
    game = Go(5)
    game.set_up({f"B{row}": BLACK for row in range(1, 6)} | {f"D{row}": WHITE for row in range(1, 6)})
    root = lab(game, sims=500).snapshot()
    visits, q, territory = heat_maps(game, root)
    assert sum(visits.values.values()) == pytest.approx(1) and visits.tint(visits.values[root.move]) == 1
    assert q.values[root.move] == root.best.q
    assert territory.values["A3"] > 0.5 > territory.values["E3"]
    assert [each.name for each in heat_maps(TicTacToe(), lab(TicTacToe()).snapshot())] == ["Visits", "Q"]
