"""The cache of compiled code, whatever state it is in."""

import importlib
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from mctsplay.ai import search
from mctsplay.games import Othello
from mctsplay.games.native import cache
from mctsplay.games.native.fingerprint import Fingerprint, fingerprint

SCRIPT = """
from mctsplay.games.native import Random, compiled

@compiled
def draw(random):
    return random.below(1000)

print(draw.is_ready(Random), draw(Random(state=1)) == draw.python(Random(state=1)))
"""

# A user's game, and the files beside it. Each number is edited in turn.
BESIDE = {
    "my_sizes": "CELLS = {cells}\nBONUS = {constant}\nLATE = {attribute}",
    "my_helpers": """
import numba, numpy
import my_sizes
from mctsplay.games.native import I8, Struct, kernel, struct
from my_sizes import BONUS
TABLE = numpy.array([{table}])

@numba.njit
def jitted():
    return {jitted}

@kernel
def helper(extra={default}):
    return {kernel} + BONUS + my_sizes.LATE + TABLE[0] + extra + jitted()

@struct
class Inner(Struct):
    value: I8
    def worth(self):
        return {method}
""",
    "my_game": """
from typing import Annotated
from mctsplay.games.native import I8, Array, Struct, compiled, struct
from my_helpers import Inner, helper
from my_sizes import CELLS

@struct
class Board(Struct):
    cells: Annotated[Array[I8], CELLS]
    inners: Annotated[Array[Inner], 2]
    def score(self):
        return helper() + self.inners[1].worth()

@compiled
def score(board):
    return board.score()
""",
}
NUMBERS = dict.fromkeys(
    ["cells", "constant", "attribute", "table", "jitted", "default", "kernel", "method"], 1
)


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("MCTSPLAY_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """Writes the user's files with some numbers changed, and imports the game anew."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def load(**changes):
        for name, text in BESIDE.items():
            (tmp_path / f"{name}.py").write_text(text.format(**NUMBERS | changes))
            sys.modules.pop(name, None)
        importlib.invalidate_caches()
        return importlib.import_module("my_game")

    return load


def test_it_is_used_rebuilt_after_damage_and_done_without(tmp_path, new_user, root):
    script = tmp_path / "script.py"
    script.write_text(SCRIPT)

    def run(folder):
        environment = os.environ | {"MCTSPLAY_CACHE": str(folder)}
        return subprocess.check_output([sys.executable, script], env=environment, text=True).split()

    with ThreadPoolExecutor(2) as pool:  # two first runs at once
        assert [right for _, right in pool.map(run, [root, root])] == ["True", "True"]
    (file,) = root.iterdir()
    sound = file.read_bytes()
    code = sound.index(b"ELF") + 64 if b"ELF" in sound else 200
    file.write_bytes(sound[:code] + bytes(512) + sound[code + 512 :])
    assert run(root) == ["False", "True"]
    written = file.stat().st_ino
    assert run(root) == ["True", "True"] and file.stat().st_ino == written
    assert run(script / "not a folder") == ["False", "True"]
    assert not list(tmp_path.glob("__pycache__/*.nbc")) and new_user() == []


@pytest.mark.parametrize("number", NUMBERS)
def test_an_edit_beside_a_game_changes_its_fingerprint(edited, number):
    first, same, other = (
        fingerprint(game.score.python, [game.Board]) for game in (edited(), edited(), edited(**{number: 2}))
    )
    assert first == same != other


def test_edited_code_is_what_runs(edited, root):
    game = edited()
    assert game.score(game.Board()) == 7
    game = edited(kernel=11)
    assert not game.score.is_ready(game.Board) and game.score(game.Board()) == 17
    # As in a notebook: the kernel is the same object, and a constant that it reads is not.
    sys.modules["my_helpers"].BONUS = 101
    assert type(game.score)(game.score.python)(game.Board()) == 117


def test_what_is_old_and_surely_ours_is_removed(root):
    def make(name, days):
        (file := root / name).parent.mkdir(parents=True, exist_ok=True)
        file.touch()
        os.utime(file, (time.time() - days * cache.DAY,) * 2)

    def ours(digit):
        return f"mctsplay-{digit * 20}-{digit * 20}.nbc"

    def earlier(digit):
        return [f"{digit * 20}/writable", f"{digit * 20}/mcts_{digit * 40}/loop.run-16.py311.1.nbc"]

    recent = [ours("1"), *earlier("1")]
    foreign = [
        "notes.nbc",
        f"{'2' * 20}/photo.png",
        *earlier("3"),
        f"{'3' * 20}/mine.txt",
        f"{ours('4')}/mine",
    ]
    old = [ours("5"), f"{ours('5')}.{'5' * 12}", *earlier("5")]
    for name in recent + foreign + old:
        make(name, 20 if name in recent else 40)
    cache.Stored(Fingerprint("new", {})).write("here", b"code")
    assert [name for name in recent + foreign + old if (root / name).exists()] == recent + foreign
    assert not (root / ("5" * 20)).exists()


def test_the_least_recently_used_goes_when_it_is_full(root, monkeypatch):
    programs = [cache.Stored(Fingerprint(name, {})) for name in "abc"]
    for program in programs:
        program.write("here", bytes(1000))
        for file in root.iterdir():
            os.utime(file, (file.stat().st_mtime - 2 * cache.DAY,) * 2)
    monkeypatch.setattr(cache, "LARGEST", 2500)
    assert programs[0].read("here") == bytes(1000) and programs[0].read("elsewhere") is None
    assert [program.exists() for program in programs] == [True, False, True]


def test_a_plain_processor_plays_the_same_playouts():
    script = (
        "from mctsplay.ai import search; from mctsplay.games import Othello;"
        "print([child[:3] for child in search(Othello(), engine='uct', sims=300, seed=1).children])"
    )
    plain = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    here = [child[:3] for child in search(Othello(), engine="uct", sims=300, seed=1).children]
    assert subprocess.check_output([sys.executable, "-c", script], env=plain, text=True).strip() == str(here)


def test_a_field_is_not_taken_for_the_global_of_its_name():
    def described(size, limit):
        space = {"size": size, "limit": limit}
        exec("def full(board): return board.size > limit", space)
        return fingerprint(space["full"], ())

    assert described(size=1, limit=5) == described(size=2, limit=5) != described(size=1, limit=6)
