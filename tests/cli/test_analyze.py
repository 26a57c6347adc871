import json

import pytest
from click.testing import CliRunner

from mctsplay.cli.main import COMMANDS, main


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def test_json_has_the_documented_fields():
    shown = json.loads(
        run("analyze", "go", "--moves", "e5 PASS", "--engine", "uct", "--sims", 300, "--json").stdout
    )
    assert (shown["game"], shown["to_move"], shown["sims"], shown["root_visits"]) == ("go", "black", 300, 300)
    assert shown["move"] == shown["pv"][0] and shown["c"] == pytest.approx(2**0.5)
    assert {"move", "visits", "q", "value", "bonus", "score"} <= shown["children"][0].keys()
    visits = [child["visits"] for child in shown["children"]]
    assert visits == sorted(visits, reverse=True) and len(visits) == 81


def test_the_panel_shows_the_win():
    text = run("analyze", "tictactoe", "--moves", "a1,b1,a2,b2", "--engine", "guided").stdout
    assert all(word in text for word in ("Visits", "Q (X)", "UCT", "PV    a3", "win in 1"))


def test_a_position_in_a_file(tmp_path):
    (tmp_path / "game.txt").write_text("f5d6c3d3\n")
    options = ("--engine", "uct", "--sims", 200, "--seed", 1, "--json")
    from_file = json.loads(run("analyze", tmp_path / "game.txt", "--at", 3, *options).stdout)
    assert (
        from_file["children"]
        == json.loads(run("analyze", "othello", "--moves", "f5d6c3", *options).stdout)["children"]
    )


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["go", "--moves", "E5 E5"], 1, "move 2 of --moves: E5 is illegal: the point is occupied"),
        (["go", "--moves", "I5"], 1, "'I5' is not a point"),
        (["tictactoe", "--moves", "a1 b1 a2 b2 a3"], 1, "the game is over (B+)"),
        (["missing.sgf"], 1, "missing.sgf"),
        (["chess"], 2, "neither a file nor a game"),
        (["go", "--size", "26"], 2, "2 to 25"),
        (["go", "--sims", "0"], 2, "sims must be"),
        (["go", "--at", "3"], 2, "for a FILE"),
        (["othello", "--komi", "3"], 2, "Othello has no komi"),
    ],
)
def test_errors_name_their_cause(arguments, code, message):
    result = run("analyze", *arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr


def test_bench():
    (result,) = json.loads(run("bench", "othello", "--sims", 2000, "--json").stdout)["results"]
    assert (result["game"], result["engine"], result["sims"]) == ("othello", "uct", 2000)
    assert result["sims_per_second"] == pytest.approx(2000 / result["seconds"])


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(command):
    assert f"mctsplay {command}" in run(command, "--help").stdout.partition("Example")[2]


@pytest.mark.parametrize(
    ("typed", "meant"), [("Go", "go"), ("tic-tac-toe", "tictactoe"), ("reversi", "othello")]
)
def test_a_command_may_be_spelled_as_people_do(typed, meant):
    assert f"Example: mctsplay {meant}" in run(typed, "--help").stdout
