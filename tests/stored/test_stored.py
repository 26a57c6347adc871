"""What users stored with a release must always open whole, and go on.

The files in `3e47200` were written by that commit. Never edit them or write them again. When a later
release changes a format, add its files in a folder beside that one.
"""

import json
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from click.testing import CliRunner

from mctsplay import sgf
from mctsplay.cli.main import main
from mctsplay.tui.start_screen import StartScreen

MATCH = "match go uct:sims=20 random --size 5 --jobs 1 --json"


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    """A copy of the files, as the current folder."""
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("3e47200"), tmp_path / "stored"))


def run(command):
    result = CliRunner().invoke(main, command.split())
    assert result.exit_code == 0, result.output
    return result.stdout


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).iterdir()}


def among_saved_games(name, home):
    (home / "games").mkdir(parents=True)
    return shutil.copy(name, home / "games")


async def test_a_saved_game_goes_on_with_its_opponent_clock_and_graph(terminal, home):
    path = among_saved_games("saved.sgf", home)
    async with terminal(StartScreen, size=(120, 40)) as shown:
        await shown.press("pagedown", "pagedown", "enter")
        for words in ("Go 9×9 · komi 7.5 · move 6", "guided, 200 sims", "10:15", "Black's chances 55%"):
            await shown.until(words)
        await shown.press(":")
        await shown.type("c7")
        await shown.until(lambda: len(sgf.final_game(sgf.load(path)).history) == 8)
    record = sgf.load(path)
    assert " ".join(turn.move for turn in sgf.final_game(record).history).startswith("E5 G5 C3 E6 G3 D5 C7")
    assert record.root.get("MPGRAPH").startswith("- 0.30 - 0.38 - 0.55 ")
    assert (record.root.get("MPSEED"), record.root.get("MPCLOCK")) == ("7", "10+5")


async def test_a_reviewed_game_shows_its_mistake(terminal, home):
    among_saved_games("reviewed.sgf", home)
    async with terminal(StartScreen, size=(160, 40)) as shown:
        await shown.press("pagedown", "pagedown", "enter")
        await shown.until("The centre")
        await shown.press("n")
        await shown.until("??")
        await shown.until("c3 gives 44%")


def test_a_new_review_replaces_the_stored_one_and_keeps_the_comment():
    run("review reviewed.sgf --engine uct --sims 500 --seed 2 --out reviewed.sgf")
    text = Path("reviewed.sgf").read_text()
    assert "sims=500" in text and "sims=2000" not in text and "The centre" in text


async def test_the_settings_are_used_and_kept(terminal, home):
    home.mkdir()
    path = shutil.copy("settings.json", home)
    async with terminal(StartScreen, size=(100, 30)) as shown:
        await shown.until("japanese")
        await shown.press("enter")
        await shown.until("You (White)")
        await shown.until("Your move")
        assert "Visits" not in shown.text and "▗" in shown.text  # no panel, and large stones
        await shown.press("a")
        await shown.until("Visits")
    before, after = (json.loads(Path(each).read_text()) for each in ("settings.json", path))
    assert after == before | {"panel": True}


@pytest.mark.parametrize(("folder", "options"), [("match", ""), ("match-japanese", "--rules japanese")])
def test_a_match_goes_on_with_the_command_that_began_it(folder, options):
    command, before = f"{MATCH} {options} --out {folder}", contents(folder)
    first, _ = json.loads(run(f"{command} --games 3"))["players"]
    assert (first["wins"], first["losses"], first["elo"]) == (2, 1, 120)
    assert json.loads(run(f"{command} --games 4"))["games"] == 4
    assert before.items() < contents(folder).items()
    third, fourth = (sgf.load(f"{folder}/game-000{number}.sgf").root for number in (3, 4))
    assert (fourth.get("MPOPEN"), fourth.get("KM")) == (third.get("MPOPEN"), "7.5")


def test_a_match_is_still_refused_under_another_komi():
    result = CliRunner().invoke(main, f"{MATCH} --rules japanese --komi 6.5 --out match-japanese".split())
    assert result.exit_code and "holds a different match" in result.stderr


def test_a_trained_network_gives_the_same_priors():
    found = json.loads(run("analyze tictactoe --engine puct:net=training/networks/001.onnx --sims 20 --json"))
    priors = {child["move"]: child["prior"] for child in found["children"]}
    assert [priors["a1"], priors["b1"], priors["b2"]] == pytest.approx([0.1094, 0.1128, 0.1112], abs=2e-4)


@pytest.mark.skipif(not (find_spec("torch") and find_spec("onnxscript")), reason="needs the train extra")
def test_a_training_run_goes_on():
    before, games = json.loads(Path("training/run.json").read_text()), contents("training/games")
    run("train tictactoe --out training --sims 8 --games 2 --jobs 1 --minutes 0 --passes 0.1")
    first, second = json.loads(Path("training/run.json").read_text())["rounds"]
    assert [first] == before["rounds"] and second["games"] > first["games"]
    assert games.items() < contents("training/games").items()
