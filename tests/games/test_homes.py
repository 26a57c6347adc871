"""A game is its two folders and one line of registration, and nothing else names it."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mctsplay.games import GAMES

ROOT = Path(__file__).parents[2]
PACKAGES = ("games", "sgf", "ai", "tui", "cli")

MAY_NAME_A_GAME = {
    "games/__init__.py": "it is the registry",
    "ai/protocols/gtp/go.py": "it is Go's part of GTP",
    "ai/protocols/pbrain.py": "Gomocup's protocol is for Gomoku, as a server",
    "ai/players/external/pbrain.py": "and as a client",
    "ai/training/guides/": "each command is named after the game whose guide it trains",
    "ai/teaching/experiments.py": "the lessons choose their examples",
    "tui/lessons/": "the lessons choose their examples",
}
HELP_EXAMPLE = re.compile(r"(Example: )?mctsplay \w")


def names_in(file):
    """The names and strings in a file's code, but no docstring or sample command."""
    nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in set(nodes) - docstrings:
        for _, value in ast.iter_fields(node):
            is_verb = value == "go" and not isinstance(node, ast.Constant)
            if isinstance(value, str) and not is_verb and not HELP_EXAMPLE.match(value):
                yield value


def test_no_code_outside_its_folders_names_a_game():
    homes = [f"ai/games/{name}/" for name in GAMES]
    homes += [f"games/{kind.__module__.split('.')[2]}/" for kind in GAMES.values()]
    words = {word for kind in GAMES.values() for word in (kind.name, kind.title, kind.__name__)}
    # As "go" is also a verb, it counts only alone, in a module's path, or as the start of a class's name.
    plain = "|".join(map(re.escape, words - {"go", "Go"}))
    pattern = re.compile(rf"(?i:{plain})|(^|games\.)go(\.|$)|^Go([A-Z]|$)")
    allowed = (*homes, *MAY_NAME_A_GAME)
    paths = [file.relative_to(ROOT).as_posix() for each in PACKAGES for file in (ROOT / each).rglob("*.py")]
    found = {path: list(filter(pattern.search, names_in(ROOT / path))) for path in paths}
    assert {path: names for path, names in found.items() if names and not path.startswith(allowed)} == {}
    for exception in MAY_NAME_A_GAME:
        assert any(names for path, names in found.items() if path.startswith(exception)), exception


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python with a copy of the source, to which Connect Four is added as docs/new-game.md says."""
    folder = tmp_path_factory.mktemp("fifth")
    copy, examples = folder / "mctsplay", ROOT / "docs" / "examples"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, copy / package)
    (copy / "__init__.py").touch()
    (copy / "games/connect4").mkdir()
    (copy / "games/connect4/__init__.py").touch()
    shutil.copy(examples / "connect_four.py", copy / "games/connect4/game.py")
    shutil.copytree(examples / "connect4_ai", copy / "ai/games/connect4")
    registry, last = copy / "games/__init__.py", '"rows.game:TicTacToe"'
    registry.write_text(registry.read_text().replace(last, f'{last}, "connect4.game:ConnectFour"'))

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(folder), "PYTHONUTF8": "1"}
        done = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    run.folder = folder
    return run


def mctsplay(python, command):
    return python("-m", "mctsplay.cli", *command.split())


def test_a_fifth_game_has_a_command_and_its_help(python):
    assert re.search(r"connect4 +Play Connect Four", mctsplay(python, "--help"))
    text = " ".join(mctsplay(python, "connect4 --help").split())
    assert "Connect Four 0.9" in text and "Example: mctsplay connect4" in text and "--size" not in text


def test_a_fifth_game_is_searched_with_its_guide_and_levels(python):
    report = json.loads(mctsplay(python, "analyze connect4 --level 3 --seed 1 --json"))
    priors = {child["move"]: child["prior"] for child in report["children"]}
    assert report["sims"] == 1000
    assert [16 * priors[f"{column}1"] for column in "abcdefg"] == pytest.approx([1, 2, 3, 4, 3, 2, 1])


def test_a_fifth_game_plays_a_match_whose_records_are_read_back(python):
    mctsplay(python, "match connect4 level:2 alphabeta --games 2 --jobs 1 --seed 1 --out played")
    records = sorted((python.folder / "played").rglob("*.sgf"))
    assert len(records) == 2 and "GM[connect4]SZ[7:6]" in records[0].read_text("utf-8")
    shown = json.loads(mctsplay(python, f"show {records[0].relative_to(python.folder)} --json"))
    assert (shown["game"], shown["size"]) == ("connect4", [7, 6])
    assert shown["moves"] >= 7 and shown["outcome"] == shown["result"] is not None


def test_a_fifth_game_shows_a_network_its_own_plane(python):
    program = (
        "from mctsplay.ai.games import profile_of; from mctsplay.games import create;"
        "game = create('connect4'); print(list(profile_of(game).encoder(game).planes(game.position)))"
    )
    assert json.loads(python("-c", program))[4 * 42 :] == ([0] * 7 + [4] * 7) * 3
