"""The search as a player: steering it, and its manners."""

import threading

import pytest

from mctsplay.ai.mcts.budget import Control
from mctsplay.ai.players.factory import create_player
from mctsplay.ai.players.player import RESIGN, TimeLeft
from mctsplay.ai.players.presets import available_cores, settings_for
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.players.time_control import seconds_for_move
from mctsplay.games import BLACK, GAMES, PASS, WHITE, Go, Othello, create


def self_play(game, spec, seed):
    player = create_player(spec)
    player.new_game(seed)
    while not game.is_over():
        game.play(player.choose(game).move)
    return game


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("engine", ["uct", "guided"])
def test_a_seed_repeats_a_game(name, engine):
    options = {"size": 7} if GAMES[name].sizes else {}
    games = [self_play(create(name, **options), f"{engine}:sims=40,resign=off", seed) for seed in (1, 1)]
    assert games[0].history == games[1].history


def test_pacing_changes_nothing_and_reports_as_it_goes():
    reports = []
    paced = create_player("uct:sims=2000,seed=1").choose(Othello(), Control(reports.append, 0.01, pace=0.2))
    plain = create_player("uct:sims=2000,seed=1").choose(Othello())
    assert paced.snapshot.children == plain.snapshot.children
    assert all(0 < report.sims < 2000 and not report.done for report in reports)


def test_a_stop_gives_a_legal_move_even_before_the_start():
    control = Control()
    control.stop()
    move, snapshot = create_player("uct:sims=1000000000").choose(Othello(), control)
    assert snapshot.sims == 1 and move in Othello().legal_moves()


def test_c_and_the_budget_can_change_during_a_search():
    player = create_player("uct:sims=1000000000")
    control = Control(lambda _: player.retune(Spec.parse("uct:sims=10,c=0.25")), interval=0.001)
    snapshot = player.choose(Othello(), control).snapshot
    assert snapshot.c == 0.25 and snapshot.sims < 10**8


def test_pondering_leaves_visits_for_the_next_move():
    player, game, control = create_player("guided:sims=50,ponder=on"), Othello(), Control(interval=0.001)
    reports = []
    control.report = lambda report: (reports.append(report), report.sims > 2000 and control.stop())
    thread = threading.Thread(target=player.ponder, args=(game, control))
    thread.start()
    thread.join()
    snapshot = player.choose(game.after([reports[-1].move])).snapshot
    assert snapshot.sims == 50 and snapshot.root_visits > 400


def test_a_hopeless_game_is_resigned_but_not_at_the_start():
    game, player = Go(7, komi=49.5), create_player("uct:sims=500,seed=1")
    while (move := player.choose(game).move) != RESIGN:
        game.play(move)
        game.play(create_player("uct:sims=500,seed=1").choose(game).move)
    assert game.to_move == BLACK and len(game.history) == 24


@pytest.mark.parametrize("engine", ["uct", "guided"])
@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_it_passes_rather_than_fill_its_own_territory(engine, rules):
    game = Go(7, komi=0.5, rules=rules)
    walls = {
        f"{column}{row}": color
        for column, color in zip("CDEF", (0, 0, 1, 1), strict=True)
        for row in range(1, 8)
    }
    game.set_up(walls | {"G2": WHITE, "G4": WHITE, "G6": WHITE, "A4": BLACK, "B4": BLACK}, WHITE)
    game.play(PASS)
    assert create_player(f"{engine}:sims=1000,seed=1").choose(game).move == PASS


@pytest.mark.parametrize("name", GAMES)
def test_a_clock_lasts_a_long_game(name):
    game, seconds = create(name), 60.0
    for _ in range(60):
        share = seconds_for_move(game, TimeLeft(seconds))
        assert 0 < share <= max(0.3 * seconds, 0.001)
        seconds -= share
    assert seconds > 0


@pytest.mark.parametrize(
    ("spec", "sims", "time", "threads"),
    [
        ("uct", 5000, None, 1),
        ("uct:time=2", None, 2, available_cores()),
        ("uct:time=2,sims=9,threads=1", 9, 2, 1),
        ("level:3,sims=9", 9, None, 1),
        ("level:3,time=2,threads=1", None, 2, 1),
    ],
)
def test_budgets(spec, sims, time, threads):
    settings = settings_for(Spec.parse(spec), Go())
    assert (settings.sims, settings.time, settings.threads) == (sims, time, threads)


@pytest.mark.parametrize(
    "text", ["uct", "uct:sims=5000,c=1.4", "guided:rave=off", "level:7", "level:2,c=0.5"]
)
def test_a_spec_reads_back_as_written(text):
    assert str(Spec.parse(text)) == text


def test_level_1_can_overlook_an_open_three_and_level_4_cannot():
    game = create("gomoku").after(["h8", "c3", "i8", "c4", "j8"])

    def blocks(level):
        players = (create_player(f"level:{level},seed={seed}") for seed in range(20))
        return sum(player.choose(game).move in ("f8", "g8", "k8", "l8") for player in players)

    assert 0 < blocks(1) < blocks(4) == 20
