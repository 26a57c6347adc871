import json
import threading
from dataclasses import replace

import pytest
from click.testing import CliRunner

from mctsplay.ai.mcts.snapshot import Child, Snapshot
from mctsplay.ai.players.engine import Engine
from mctsplay.ai.players.player import Control
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.review import Mistake, Review, Reviewer, clear, reviewer, store, stored
from mctsplay.cli.main import main
from mctsplay.games import BLACK, Go, UserError
from mctsplay.games.position import lead_for
from mctsplay.sgf import Collection, load

COSTS = {"A1": 12.0, "A2": 3.0, "A3": 1.5, "B1": 2.5}
MOVES = ["A2", "B1", "A3", "D4", "A1", "E5"]


@pytest.fixture
def searches(monkeypatch):
    """An engine for which Black has won, by 40 less what the moves cost. Gives the threads that it ran on."""
    threads = []

    def analyze(self, game, control):
        threads.append(threading.get_ident())
        black = 40 - sum(lead_for(color, COSTS.get(move, 0)) for color, move in game.history)
        q, lead = float(game.to_move == BLACK), lead_for(game.to_move, black)
        best = Child("G7", 100, q, None, None, None, None, None, ("G7", "G6"), lead=lead)
        return Snapshot("go", "puct", "", game.to_move, "G7", (best,), 100, 100, 0.0, 1.0)

    monkeypatch.setattr(Engine, "prepare", lambda *_: None)
    monkeypatch.setattr(Engine, "analyze", analyze)
    monkeypatch.setattr(reviewer, "available_cores", lambda: 2)
    return threads


def reviewed(moves, **options):
    *_, review = Reviewer(Spec("puct"), **options).review(Go(9).after(moves))
    return review


def test_a_decided_game_is_ranked_by_points_with_one_search_a_position(searches):
    review = reviewed(MOVES)
    assert review.black_lead == [40, 37, 39.5, 38, 38, 26, 26]
    found = [(each["move"], each["points"], each["kind"]) for each in review.as_json()["mistakes"]]
    assert found == [("A1", 12, "blunder"), ("A2", 3, "mistake"), ("B1", 2.5, "mistake")]
    assert len(searches) == len(MOVES) + 2  # the start, and the blunder's rival


@pytest.mark.parametrize(("min_loss", "count"), [(0.05, 4), (0.15, 2), (0.5, 1)])
def test_the_least_loss_applies_to_points(searches, min_loss, count):
    assert len(reviewed(MOVES, min_loss=min_loss).mistakes) == count


def test_a_small_loss_that_decides_a_close_game_is_a_blunder():
    assert [Mistake(1, 0, "A1", 0.1, 0.9, ("B1",), points).kind for points in (1, 0.2)] == [
        "blunder",
        "mistake",
    ]


@pytest.mark.parametrize(("move", "visits", "rival_cost"), [("A1", 100, 11), ("A2", 1000, 2)])
def test_a_fall_that_the_better_move_shares_is_no_mistake(searches, monkeypatch, move, visits, rival_cost):
    plain = Engine.analyze
    monkeypatch.setattr(Engine, "analyze", lambda *given: replace(plain(*given), root_visits=visits))
    assert [each.points for each in reviewed([move]).mistakes] == [COSTS[move]]
    monkeypatch.setitem(COSTS, "G7", rival_cost)
    assert reviewed([move]).mistakes == []


def test_two_positions_are_searched_at_once(searches, monkeypatch):
    plain, both = Engine.analyze, threading.Barrier(2, timeout=30)

    def meet(self, game, control):
        if game.history:
            both.wait()
        return plain(self, game, control)

    monkeypatch.setattr(Engine, "analyze", meet)
    assert reviewed(MOVES[:4]).done and len(set(searches[1:])) == 2


def test_a_stop_ends_it_and_a_failure_is_raised(searches, monkeypatch):
    def fail(*_):
        raise UserError("damaged")

    control, game = Control(), Go(9).after(MOVES)
    stopped, failing = (Reviewer(Spec("puct"), control=each).review(game) for each in (control, None))
    next(stopped), next(failing)
    control.stop()
    assert list(stopped) == []
    monkeypatch.setattr(Engine, "analyze", fail)
    with pytest.raises(UserError, match="damaged"):
        list(failing)


def test_the_record_keeps_the_points():
    record = Collection("(;SZ[9];B[aa];W[ee])").record()
    before, mistake = record.text(), Mistake(1, 0, "A9", 0.2, 0.5, ("E5",), 8.5)
    review = Review("puct", 2, [0.5, 0.2, 0.2], [mistake], leads={0: 0.0, 1: -8.5, 2: -8.25})
    store(record, review)
    assert stored(Collection(record.text()).record()) == review
    assert all(words in record.text() for words in ("50%, even.", "W+8.5", "loses 8.5 points", "-8.5 pt"))
    clear(record)
    assert record.text() == before


def test_damaged_points_are_passed_over():
    review = stored(
        Collection("(;MPREVIEW[2][x]MPLEAD[nan];B[aa]MPLEAD[1e308]MPMISS[0][1][E5][inf])").record()
    )
    assert (review.black_lead, review.mistakes[0].points) == ([None, None], None)


def test_the_command_with_a_network(tmp_path, monkeypatch, katago_file):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "net.bin").write_bytes(katago_file())
    (tmp_path / "a.sgf").write_text("(;SZ[5]KM[2.5];B[cc];W[];B[bb];W[];B[])")

    def run(engine, cores=2):
        monkeypatch.setattr(reviewer, "available_cores", lambda: cores)
        command = f"review a.sgf --engine {engine} --sims 8 --seed 1 --json --out b.sgf"
        return json.loads(CliRunner().invoke(main, command.split(), catch_exceptions=False).stdout)

    found = run("puct:net=net.bin")
    assert found["black_lead"][-1] == 22.5 and None not in found["black_lead"]
    assert stored(load("b.sgf")).black_lead == found["black_lead"]
    assert run("puct:net=net.bin", cores=1) == found
    assert run("uct")["black_lead"] == [None] * 6
