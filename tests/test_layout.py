"""Imports run one way, and the slow libraries load only when they are needed."""

import ast
import importlib.util
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mctsplay.games import GAMES

ROOT = Path(__file__).parent.parent
# Each may import those before it. The search does not know about records, either.
LAYERS = [
    "games",
    "sgf",
    "ai/mcts",
    "ai/games",
    "ai/networks",
    "ai/players",
    "ai/protocols",
    "ai/matches",
    "ai/review",
    "ai/training",
    "ai",
    "tui",
    "cli",
]


def layer_of(path):
    return next((layer for layer in LAYERS if f"{path}/".startswith(f"{layer}/")), None)


def imports(file):
    package = ".".join(("mctsplay", *file.relative_to(ROOT).parent.parts))
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", ["games", "sgf", "ai", "tui", "cli"])
def test_imports_run_one_way(folder):
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    for file in files:
        own = layer_of(file.relative_to(ROOT).as_posix())
        for name in imports(file):
            used = layer_of(name.removeprefix("mctsplay.").replace(".", "/"))
            assert used is None or LAYERS.index(used) <= LAYERS.index(own), f"{file} imports {name}"
            assert used != "sgf" or own not in ("ai/mcts", "ai/games", "ai/networks"), (
                f"{file} imports {name}"
            )
            assert not name.startswith("torch") or "training" in file.parts, f"{file} imports {name}"
            assert not name.startswith("textual") or own == "tui", f"{file} imports {name}"


def test_the_search_names_no_game():
    names = "|".join(game.__name__ for game in GAMES.values())
    for file in (ROOT / "ai" / "mcts").glob("*.py"):
        assert not re.search(rf"\b({names})\b", file.read_text("utf-8")), file


def test_help_loads_no_heavy_library():
    script = (
        "import sys; from mctsplay.cli.main import main; main(['--help'], standalone_mode=False);"
        "print(sorted({'numba', 'numpy', 'textual', 'rich', 'bs4', 'onnxruntime'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("[]\n")
