"""`match` and `sweep` as people run them, with real worker processes."""

import csv
import json
import os
import signal

import psutil
import pytest
from click.testing import CliRunner

from mctsplay.cli.main import main

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups and signals")
QUICK = ("go", "random", "random", "--size", "5", "--rules", "tromp-taylor")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def scores(summary):
    return [(player["wins"], player["draws"], player["losses"]) for player in summary["players"]]


def test_json_is_alone_on_standard_output_and_jobs_do_not_change_it(play):
    result = run(
        "match", "tictactoe", "uct:sims=30", "random", "--games", 20, "--seed", 5, "--jobs", 2, "--json"
    )
    summary = json.loads(result.stdout)
    assert scores(summary) == scores(play("tictactoe", "uct:sims=30", "random", games=20, seed=5).as_json())
    first, last = summary["players"]
    assert (summary["games"], first["spec"], last["elo"], last["elo_interval"]) == (
        20,
        "uct:sims=30",
        0,
        [0, 0],
    )
    assert first["score"] == (first["wins"] + first["draws"] / 2) / 20
    assert first["elo_interval"][0] < first["elo"] < first["elo_interval"][1]
    assert first["seconds_per_move"] > 0


def test_the_table_names_the_players_and_the_reasons_as_plain_text(play, mock, tmp_path):
    spec = mock.spec("gtp", "play", "[bold]")
    play("go", spec, "random", out=tmp_path / "out")
    table = " ".join(
        run("match", "go", spec, "random", "--games", 2, "--out", tmp_path / "out").stdout.split()
    )
    assert "2 games, seed 1" in table
    assert "0-0-2 0.0%" in table
    assert "forfeited 2 games: the program made an illegal move: '[bold]'" in table


def test_a_sweep_draws_a_chart_and_writes_csv(tmp_path):
    file = tmp_path / "curve.csv"
    result = run(
        *("sweep", "tictactoe", "--vary", "sims=1,300", "--against", "uct:time=9,sims=20,c=1"),
        *("--games", 30, "--seed", 1, "--jobs", 1, "--csv", file),
    )
    weak, strong = csv.DictReader(file.read_text().splitlines())
    assert (weak["sims"], weak["spec"], strong["games"]) == ("1", "uct:c=1,sims=1", "30")
    assert float(weak["elo_low"]) < float(weak["elo_high"]) < 0 < float(strong["elo"])
    weak_mark, strong_mark = (line.index("●") for line in result.stdout.splitlines() if "●" in line)
    assert weak_mark < strong_mark


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("match go uct", "two players or more"),
        ("match go uct nobody", "no player 'nobody'"),
        ("match go uct uct --games 0", "--games"),
        ("match go uct uct --seed x", "seed must be"),
        ("match go uct uct --sprt 5", "two Elo leads"),
        ("match go uct uct uct --sprt 0,5", "two players, not 3"),
        ("match othello uct uct --size 6", "no size option"),
        ("match go uct gtp,time=0:gnugo", "time must be"),
        ("sweep go --vary c", "--vary takes"),
        ("sweep go --vary c=1,-1", "c must be"),
        ("sweep go --vary colour=1", "no setting 'colour'"),
        ("sweep go --vary seed==1 --engine gtp:x", "no setting 'seed'"),
        ("sweep go --vary c=1 --csv no/such/folder.csv", "no folder"),
    ],
)
def test_a_wrong_option_exits_with_2_and_names_the_cause(command, message):
    result = run(*command.split())
    assert result.exit_code == 2
    assert message in result.stderr


@posix_only
def test_a_killed_match_goes_on_with_nothing_lost_or_counted_twice(
    launch, play, wait_for, wait_for_end, tmp_path
):
    out = tmp_path / "out"
    process = launch("match", *QUICK, "--games", 100_000, "--jobs", 2, "--out", out)
    wait_for(lambda: len(list(out.glob("*.sgf"))) >= 10)
    workers = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
    process.kill()
    wait_for_end([process.pid, *workers])
    games = max(int(file.stem[5:]) for file in out.glob("*.sgf")) + 10
    summary = json.loads(run("match", *QUICK, "--games", games, "--jobs", 1, "--out", out, "--json").stdout)
    options = {"size": 5, "rules": "tromp-taylor"}
    unbroken = play(*QUICK[:3], games=games, seed=summary["seed"], options=options)
    assert scores(summary) == scores(unbroken.as_json())
    assert summary["games"] == len(list(out.glob("*.sgf"))) == games


@posix_only
@pytest.mark.parametrize("way", ["Ctrl+C", "kill", "kill the worker"])
def test_no_process_outlives_a_match_even_if_a_program_hangs(launch, mock, wait_for, wait_for_end, way):
    process = launch("match", "go", mock.spec("gtp,timeout=600", "hang"), *QUICK[2:], "--jobs", 1)
    wait_for(lambda: "hanging" in mock.lines())
    family = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
    if way == "Ctrl+C":
        os.killpg(process.pid, signal.SIGINT)
    else:
        (process if way == "kill" else psutil.Process(mock.pids()[-2]).parent()).kill()
    errors = process.communicate()[1]
    wait_for_end([*family, *mock.pids()])
    status, message = {
        "Ctrl+C": (130, "Interrupted"),
        "kill": (-9, ""),
        "kill the worker": (1, "was killed"),
    }[way]
    assert process.returncode == status
    assert message in errors
    assert "Traceback" not in errors
