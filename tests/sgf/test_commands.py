import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from mctsplay.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("two.sgf").write_text("(;GM[4]SZ[3]PB[You]PW[\x1b[31m[/b\\]];B[bb]C[hi];W[aa])(;GM[2];B[fe];W[df])")
    return lambda line: CliRunner().invoke(main, line.split(), catch_exceptions=False)


def test_show_json(run):
    assert json.loads(run("show two.sgf --json").stdout) == {
        "game": "tictactoe", "games_in_file": 2, "size": [3, 3], "moves": 2, "black": "You",
        "white": "\x1b[31m[/b]", "komi": None, "result": None, "outcome": None,
        "board": ["O..", ".X.", "..."],
    }  # fmt: skip
    assert json.loads(run("show two.sgf --json --number 2").stdout)["game"] == "othello"


def test_show_prints_names_as_text(run):
    shown = run("show two.sgf").stdout
    assert "[31m[/b]" in shown and "\x1b" not in shown and " 2 . X ." in shown


def test_show_survives_an_output_that_cannot_hold_a_name(run):
    Path("a.sgf").write_text("(;PB[黑方])", "utf-8")
    assert "??" in CliRunner(charset="latin-1").invoke(main, ["show", "a.sgf"], catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("show none.sgf", 1, "none.sgf: No such file"),
        ("show two.sgf --number 3", 2, "--number must be 1 to 2"),
        ("show two.sgf --game othello", 1, "8×8"),
        ("convert two.sgf out.gib", 2, ".sgf"),
        ("convert two.sgf nowhere/out.sgf", 1, "out.sgf: No such file"),
        ("convert two.sgf two.sgf --number 1", 1, "--force"),
    ],
)
def test_errors(run, line, code, message):
    result = run(line)
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr


def test_convert_says_what_a_move_list_leaves_out(run):
    assert "comments" in run("convert two.sgf out.txt").stderr
    assert Path("out.txt").read_text() == "b2 a3\nf5d6\n"


def test_convert_replaces_another_file_only_when_told(run):
    Path("out.sgf").write_text("precious")
    assert (run("convert two.sgf out.sgf").exit_code, Path("out.sgf").read_text()) == (1, "precious")
    assert run("convert two.sgf out.sgf --force").exit_code == run("convert two.sgf two.sgf").exit_code == 0
    assert Path("out.sgf").read_text() == Path("two.sgf").read_text()
