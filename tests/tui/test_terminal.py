"""The real program, in a real pseudo-terminal or without one."""

import contextlib
import os
import re
import select
import signal
import subprocess
import sys
import time

import psutil
import pytest
from click.testing import CliRunner

from mctsplay.cli import play
from mctsplay.cli.main import main
from mctsplay.sgf import final_game, load
from mctsplay.tui.session.saved import last_unfinished

LEAVE_ALTERNATE_SCREEN = "\x1b[?1049l"


class Program:
    def __init__(self, arguments, environment):
        start = ["-c", environment.pop("script")] if "script" in environment else ["-m", "mctsplay.cli"]
        self.terminal, inside = pytest.importorskip("pty").openpty()
        self.process = subprocess.Popen(
            [sys.executable, *start, *arguments],
            stdin=inside, stdout=inside, stderr=inside,
            env=os.environ | {"COLUMNS": "80", "LINES": "24", "TERM": "xterm-256color"} | environment,
        )  # fmt: skip
        os.close(inside)
        self.output = b""

    def until(self, text):
        while text.encode() not in self.output + re.sub(rb"\x1b\[[\d;]*m", b"", self.output):
            assert select.select([self.terminal], [], [], 120)[0], self.output[-2000:]
            self.output += os.read(self.terminal, 2**16)

    def press(self, keys):
        os.write(self.terminal, keys.encode())

    def close_terminal(self):
        """No SIGHUP follows, as it is not the process's controlling terminal."""
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), self.terminal)


@pytest.fixture
def program():
    started = []
    yield lambda *arguments, **environment: started.append(Program(arguments, environment)) or started[-1]
    for each in started:
        each.process.kill()
        each.process.wait()
        os.close(each.terminal)


def test_a_killed_game_resumes_and_a_signal_restores_the_terminal(program):
    first = program("go", "--color", "both")
    first.until("Black to move")
    first.press("\r")
    first.until("move 1")
    first.process.kill()
    second = program("resume")
    second.until("White to move")
    second.press(":e6\r")  # all at once, as over a slow link
    second.until("move 2")
    second.process.send_signal(signal.SIGHUP)
    second.until(LEAVE_ALTERNATE_SCREEN)
    second.until(f"Saved to {last_unfinished()}")
    assert second.process.wait(60) == 128 + signal.SIGHUP
    assert [turn.move for turn in final_game(load(last_unfinished())).history] == ["E5", "E6"]


# At F12 it draws more than Textual's queue and the terminal can hold.
DRAWS_HARD = """
from mctsplay.cli.main import main
from mctsplay.tui.app import MctsplayApp

def flood(shell):
    for _ in range(100):
        shell._driver.write("flood" * 400)

MctsplayApp.key_f12 = flood
main()
"""
F12 = "\x1b[24~"


@pytest.mark.parametrize("fate", ["closed while drawing", "closed while idle", "stalled"])
def test_it_saves_and_ends_whatever_becomes_of_the_terminal(program, home, tmp_path, fate):
    path = tmp_path / "game.sgf"
    path.write_text("(;GM[1]SZ[9])")
    game = program("replay", str(path), script=DRAWS_HARD)
    game.until("quit")
    game.press(":e5\r")  # an edit, which only a clean exit keeps
    game.until("E5")
    if fate != "closed while idle":
        game.press(F12)
        game.until("flood")
    if fate == "stalled":
        game.process.terminate()
    else:
        game.close_terminal()
    assert game.process.wait(60) == 128 + (signal.SIGTERM if fate == "stalled" else signal.SIGHUP)
    assert "B[ee]" in (home / "unsaved" / "game.sgf").read_text()


def test_a_compiling_child_ends_with_a_killed_parent():
    script = (
        "import functools, os, time; from mctsplay.ai.players import warmup;"
        "child = warmup._in_child_process(functools.partial(time.sleep, 100));"
        "print(child.pid, flush=True); os._exit(0)"
    )
    number = int(subprocess.check_output([sys.executable, "-c", script]))
    with contextlib.suppress(psutil.NoSuchProcess):
        for _ in range(3000):
            if psutil.Process(number).status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.02)
        pytest.fail("the child is still there")


def test_a_game_against_a_network_writes_only_its_own_folders(program, new_user):
    game = program("tictactoe", "--color", "white", "--engine", "puct", "--sims", "5", "--pace", "0")
    game.until("move 1")
    game.press("q")
    game.until("Saved to")
    assert game.process.wait(60) == 0 and new_user() == []


def test_ctrl_c_quits_in_the_middle_of_a_search(program):
    game = program("tictactoe", "--color", "white", "--engine", "uct", "--time", "3600", "--threads", "1")
    game.until("c 1.41")
    game.press("\x03")
    game.until(LEAVE_ALTERNATE_SCREEN)
    assert game.process.wait(60) == 0


@pytest.mark.parametrize(
    "environment",
    [
        {"TERM": "linux"},
        {"TERM": "tmux-256color", "COLUMNS": "24", "LINES": "8"},
        {"LC_ALL": "C"},
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    ],
    ids=["console", "tiny", "c-locale", "ascii-only"],
)
def test_it_plays_in_a_poor_terminal_with_broken_settings(program, home, environment):
    home.mkdir()
    (home / "settings.json").write_bytes(b'{"stones": "cubes", "panel": 3, "plan": [\xff')
    game = program("tictactoe", "--color", "both", **environment)
    game.until("to move")
    game.press("\rq")
    game.until("Saved to")
    assert game.process.wait(60) == 0 and b"Traceback" not in game.output and b"\\u25" not in game.output
    assert len(final_game(load(last_unfinished())).history) == 1


def test_nothing_heavy_is_imported_before_the_board():
    code = "import sys, mctsplay.cli.play, mctsplay.tui.start_screen; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "numba", "chardet", "bs4"} & set(modules.split())


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("", 1, "needs a terminal"),
        ("go", 1, "mctsplay analyze go"),
        ("watch othello", 1, "mctsplay match othello"),
        ("resume", 1, "no unfinished game"),
        ("go --size 26", 2, "2 to 25"),
        ("go --seed x", 2, "seed must be"),
        ("othello --komi 3", 2, "No such option"),
        ("gomoku --clock soon", 2, "clock must be"),
        ("go --pace nan", 2, "not a number of seconds"),
        ("watch go uct:c=-1", 2, "c must be"),
    ],
)
def test_a_mistake_gets_a_short_message(arguments, code, words):
    result = CliRunner().invoke(main, arguments.split())
    assert result.exit_code == code and words in result.stderr


@pytest.fixture
def opened(monkeypatch):
    """The session that a command line would put on the screen."""
    screens = []
    monkeypatch.setattr(play, "require_terminal", lambda _: None)
    monkeypatch.setattr(play, "run_screen", lambda first, _: screens.append(first()))

    def run(*arguments):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        return result.stderr if result.exit_code else screens[-1].session

    return run


def test_save_never_replaces_a_file_unasked(opened, tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("precious")
    assert "--force" in opened("go", "--save", str(path)) and path.read_text() == "precious"
    assert "No such file" in opened("go", "--save", str(tmp_path / "missing" / "game.sgf"))
    assert opened("go", "--save", str(path), "--force").file.path == path


def test_engine_options_fill_in_what_a_spec_leaves_out(opened):
    seats = opened(
        "watch", "go", "uct:c=2,time=1", "random", "-c", "1", "--sims", "9", "--memory", "64"
    ).seats
    assert [seat.options for seat in seats] == [{"c": 2, "time": 1, "memory": 64}, {}]


def test_options_override_a_resumed_opponents(opened):
    opened("go", "--engine", "uct:sims=9,c=2").play("E5")
    assert opened("resume", "--time", "3").seats[1].options == {"c": 2, "time": 3}
    assert opened("resume", "--engine", "random", "--seed", "4").seats[1].name == "random"
