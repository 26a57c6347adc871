import json
import random
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from sgfmill import sgf

from mctsplay.ai.players.player import Control
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.review import Mistake, Review, Reviewer, clear, own_comment, set_own_comment, store, stored
from mctsplay.cli.main import main
from mctsplay.games import Go, TicTacToe, Turn, reward_for
from mctsplay.sgf import Collection, final_game, load

GAME = "(;SZ[9]C[Start];B[aa]C[Review: my own](;W[bb]TE[1];B[cc])(;W[ee]C[Or this]))"
FOUND = Review(
    "uct",
    3,
    [0.5, 0.2, 0.6, 0.6],
    [Mistake(1, 0, "A9", 0.2, 0.5, ("E5", "C3")), Mistake(2, 1, "B8", 0.4, 0.6, ("E5", "D4"))],
)


def reviewed(game, spec="uct:sims=3000,seed=1"):
    *_, review = Reviewer(Spec.parse(spec)).review(game)
    return review


@cache
def black_reward(moves):
    game = TicTacToe().after(moves)
    if game.is_over():
        return game.result()
    rewards = (black_reward((*moves, move)) for move in game.legal_moves())
    return min(rewards) if game.to_move else max(rewards)


def test_it_finds_the_moves_that_minimax_condemns_and_no_others():
    found = 0
    for seed in range(6):
        game, rng = TicTacToe().after(["b2", "a1", "c3"]), random.Random(seed)
        while not game.is_over():
            game.play(rng.choice(game.legal_moves()))
        moves = tuple(turn.move for turn in game.history)
        review = reviewed(game)
        wrong = [
            n for n in range(4, len(moves) + 1) if black_reward(moves[:n]) != black_reward(moves[: n - 1])
        ]
        assert [each.number for each in review.mistakes] == wrong
        for each in review.mistakes:
            before = moves[: each.number - 1]
            rewards = [
                reward_for(each.color, black_reward((*before, move))) for move in (each.better, each.played)
            ]
            assert rewards[0] > rewards[1]
        assert review.chances[-1] == game.result()
        found += len(wrong)
    assert found > 5


@pytest.mark.parametrize(
    "text",
    [
        "(;SZ[5:4]HA[3]AB[aa][bb][cc];W[dd];W[da];AE[aa];B[];W[];B[ab])",
        "(;SZ[1];B[])",
        "(;GM[4]SZ[3];B[aa];B[ab];B[ac];W[bb])",
    ],
)
def test_irregular_records_are_reviewed(text):
    game = final_game(Collection(text).record())
    review = reviewed(game, "uct:sims=100,seed=1")
    assert review.done and len(review.chances) == len(game.history) + 1


@pytest.mark.parametrize(("move", "count"), [("pass", 0), ("A1", 1)])
def test_a_pass_needs_a_larger_loss_than_a_stone(monkeypatch, move, count):
    def judge(self, game, color):
        return 0.3 if game.history and game.history[0].move == move else 0.45, None, SimpleNamespace(pv=[])

    monkeypatch.setattr(Reviewer, "_judge", judge)
    monkeypatch.setattr(Reviewer, "_rivals", lambda *_: ["C3"])
    assert len(reviewed(Go(5).after([move])).mistakes) == count


def test_a_seed_repeats_a_review_and_a_stop_ends_it():
    game, control = TicTacToe().after(["b2", "b3", "a1"]), Control()
    assert reviewed(game) == reviewed(game) != reviewed(game, "uct:sims=3000,seed=2")
    steps = Reviewer(Spec.parse("uct:sims=100"), control=control).review(game)
    next(steps)
    control.stop()
    assert list(steps) == []


def test_a_stored_review_reads_back_and_other_editors_see_it():
    record = Collection(GAME).record()
    store(record, FOUND)
    assert stored(Collection(record.text()).record()) == FOUND
    root = sgf.Sgf_game.from_string(record.text()).get_root()
    assert "A9 is a blunder" in root[0].get("C") and root[0].get("BM") == 2
    assert [root[1].get_move(), root[1][0].get_move()] == [("b", (4, 4)), ("w", (2, 2))]


def test_reviewing_again_adds_nothing_and_clearing_restores_the_record():
    record = Collection(GAME).record()
    before = record.text()
    store(record, FOUND)
    once = record.text()
    record = Collection(once).record()
    store(record, FOUND)
    assert record.text() == once
    clear(record)
    assert record.text() == before


def test_what_the_user_adds_to_a_review_survives_the_next():
    record = Collection(GAME).record()
    store(record, FOUND)
    first, suggested = record.root.children
    record.add_move(suggested, Turn(1, "J1"))
    set_own_comment(first, "changed")
    record.root.comment += "\nadded in another editor"
    store(record, Review("uct", 3, [0.5] * 4))
    assert own_comment(first) == "changed" and first.comment.count("Review:") == 1
    assert own_comment(record.root) == "Start\nadded in another editor"
    assert [record.turn(node).move for node in suggested.walk()] == ["E5", "J1"]
    assert suggested.parent is record.root


def test_a_damaged_review_is_passed_over():
    review = stored(Collection("(;MPREVIEW[1]MPCHANCE[nan];B[aa]MPCHANCE[x]MPMISS[0.1][0.5][Z99])").record())
    assert (review.chances, review.mistakes) == ([None, None], [])


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "(;PB[other])(;GM[4]SZ[3];B[bb];W[aa];B[ac];W[ba])"
    Path("a.sgf").write_text(text)
    Path("c.sgf").write_text("(;PB[precious])")

    def run(more):
        return CliRunner().invoke(main, f"review a.sgf --number 2 --engine uct --seed 1 {more}".split())

    result = run("--json --out b.sgf")
    assert [(each["number"], each["move"]) for each in json.loads(result.stdout)["mistakes"]] == [(4, "b3")]
    assert "5 of 5" in result.stderr
    assert "Mistakes: X 0, O 1" in run("--out b.sgf --sims 3000").stdout
    assert (load("b.sgf").black, len(stored(load("b.sgf", number=2)).mistakes)) == ("other", 1)
    assert [run(more).exit_code for more in ("--out c.sgf", "--out no/b.sgf", "--engine random")] == [1, 1, 2]
    assert (Path("a.sgf").read_text(), load("c.sgf").black) == (text, "precious")


@pytest.mark.parametrize(
    ("root", "evened"),
    [
        ("HA[2]AB[cg][gc]MPREVIEW[1][guided]", True),
        ("HA[2]AB[cg][gc]MPREVIEW[2][guided]", False),
        ("HA[2]AB[cg][gc]MPREVIEW[1][uct]", False),
        ("MPREVIEW[1][guided]", False),
    ],
)
def test_a_review_that_left_out_the_handicap_opens_and_is_known(root, evened):
    review = stored(Collection(f"(;SZ[9]{root}MPCHANCE[0.53];W[ee]MPCHANCE[0.5])").record(1))
    assert (review.chances, review.evened) == ([0.53, 0.5], evened)
