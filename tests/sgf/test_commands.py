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


FIVE = "".join(f";B[{column}c];W[{column}f]" for column in "bcde") + ";B[fc]"


@pytest.mark.parametrize(
    ("text", "game", "noted"),
    [
        (f"SZ[15]{FIVE}", "gomoku", True),
        (f"SZ[13]KM[]RE[B+1.0]{FIVE}", "gomoku", True),
        ("SZ[19]RU[Renju];B[hh]", "gomoku", True),
        (f"SZ[19]RE[B+R]{FIVE}", "go", True),
        (f"SZ[11]{FIVE}", "go", True),
        ("GM[1]SZ[15];B[hh]", "go", True),
        (f"SZ[15]KM[6.5]{FIVE}", "go", False),
        (f"SZ[13]RU[Japanese]RE[B+1]{FIVE}", "go", False),
        (f"SZ[13]RE[B+1]{FIVE};W[aa];B[bb]", "go", False),
        (f"GM[1]SZ[13]RE[B+1]{FIVE}", "go", False),
    ],
)
def test_gomoku_that_does_not_say_so_is_never_silently_go(run, text, game, noted):
    Path("a.sgf").write_text(f"(;{text})")
    shown = run("show a.sgf --json")
    assert (json.loads(shown.stdout)["game"], "GM" in shown.stderr) == (game, noted)
    assert not run("show a.sgf --game go").stderr


def test_every_command_names_the_missing_gm(run):
    Path("a.sgf").write_text(f"(;SZ[15]{FIVE})" * 3)
    for line in ("analyze a.sgf", "replay a.sgf", "resume a.sgf", "review a.sgf --out two.sgf"):
        assert "game 1 has no GM and its last move makes five in a row" in run(line).stderr
    assert "and 1 more like it" in run("convert a.sgf b.sgf").stderr
    assert Path("b.sgf").read_text().count("GM[4]") == 3


def test_show_says_when_it_guessed_the_encoding(run):
    Path("a.sgf").write_text("(;C[これは本因坊戦の第一局です。黒の中押し勝ちとなりました。])", "shift_jis")
    assert "give --encoding" in run("show a.sgf --json").stderr
    assert not run("show a.sgf --encoding sjis").stderr


def test_a_pgn_result_is_shown_as_sgf_and_kept_as_written_for_scripts(run):
    Path("a.pgn").write_text('[Result "40-24"]\n1. f5 d6')
    assert "B+16" in run("show a.pgn").stdout
    assert json.loads(run("show a.pgn --json").stdout)["result"] == "40-24"


@pytest.mark.parametrize("command", ["show a.sgf", "convert a.sgf a.txt", "replay a.sgf", "analyze a.sgf"])
@pytest.mark.parametrize("nodes", [";AB[aa:hh];AE[aa:hh]", ";PL[W];PL[B]", ";TB[aa:hh];TW[aa:hh]"])
def test_endless_setups_are_refused(run, command, nodes):
    Path("a.sgf").write_text(f"(;SZ[8]{nodes * 251})")
    assert "may have 500 nodes that set up" in run(command).stderr


def test_show_names_its_rules_and_gives_no_outcome_that_an_open_border_decides(run):
    Path("a.sgf").write_text("(;SZ[9]KM[0.5]AB[ea:eh]AW[fa:fi];B[];W[])")
    shown, text = json.loads(run("show a.sgf --json").stdout), run("show a.sgf").stdout
    assert [shown[key] for key in ("outcome", "in_doubt", "rules", "rules_assumed")] == [
        None,
        True,
        "chinese",
        True,
    ]
    assert shown["open_points"] == ["E1"]
    assert "depends on the open borders" in text and "by Chinese rules, as" in text and "E1" in text


def test_a_move_list_is_checked_unless_it_rests_on_setup_stones(run):
    Path("a.sgf").write_text("(;SZ[9];B[aa];AE[aa];W[aa])(;GM[2];B[fe])(;SZ[9];B[aa];W[aa])")
    assert "setup stones" in run("convert a.sgf 1.txt --number 1").stderr
    assert Path("1.txt").read_text() == "A9 A9\n"
    assert "setup stones" not in run("convert a.sgf 2.txt --number 2").stderr
    assert "game 3, move 2: A9 is illegal" in run("convert a.sgf 3.txt").stderr
