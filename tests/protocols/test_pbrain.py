import io
import os
import subprocess
import sys

import pytest

from mctsplay.ai.players.player import TimeLeft
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.protocols.controller import Channel, HostedPlayer
from mctsplay.ai.protocols.pbrain import PbrainServer
from mctsplay.games import BLACK, WHITE


@pytest.fixture
def brain(converse):
    """The answers to lines that semicolons separate."""

    def brain(lines, engine="alphabeta:depth=2"):
        output, brain.asked = converse(
            PbrainServer, "freestyle", lines.replace("; ", "\r\n") + "\r\n", engine
        )
        return output.splitlines()

    return brain


def board(ours, theirs):
    lines = [f"{x},{y},{owner}" for owner, points in ((1, ours), (2, theirs)) for x, y in points]
    return "; ".join(["BOARD", *lines, "DONE"])


def test_a_game_from_start_to_end(brain):
    about, started, first, cleared, placed, _, restarted = brain(
        "about; START 20; ; INFO folder C:\\a b; BEGIN; RESTART; PLAY 3,4; TURN 19, 0; RESTART"
    )
    assert about.startswith('name="mctsplay", version="')
    assert (started, cleared, placed, restarted) == ("OK", "OK", "3,4", "OK")
    assert all(0 <= int(number) < 20 for number in first.split(","))
    game = brain.asked[1][0]
    assert (game.stone_at((3, 4)), game.stone_at((19, 0)), game.to_move) == (BLACK, WHITE, BLACK)


def test_it_blocks_and_wins_with_x_across_and_y_down_in_any_order(brain):
    four, others = [(x, 2) for x in range(4)], [(9, 7), (7, 5), (11, 5), (9, 0)]
    script = f"RECTSTART 12,8; {board(others[:3], four)}; {board(four, others)}"
    assert brain(script) == ["OK", "4,2", "4,2"]
    assert [game.to_move for game, *_ in brain.asked] == [WHITE, BLACK]


def test_takeback_frees_the_point(brain):
    assert brain("START 15; PLAY 1,1; TAKEBACK 1,1; PLAY 1,1") == ["OK", "1,1", "OK", "1,1"]


@pytest.mark.parametrize(("rule", "name"), [(0, "freestyle"), (1, "standard"), (4, "renju"), (5, "renju")])
def test_an_overline_is_played_only_where_it_wins(brain, rule, name):
    stones = board([(x, 0) for x in (0, 1, 2, 4, 5)], [(0, 9), (1, 9), (2, 9), (3, 9), (9, 5)])
    assert brain(f"START 15; INFO rule {rule}; {stones}")[1] == ("4,9" if rule else "3,0")
    assert brain.asked[0][0].rules == name


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        ("BEGIN", "ERROR send START first"),
        ("RESTART", "ERROR send START first"),
        ("START 4", "ERROR the size must be 5 to 25"),
        ("START big", "ERROR expected a number, not 'big'"),
        ("START 9; TURN 9,0", "ERROR 9,0 is off the board"),
        ("START 9; TURN -1,0", "ERROR expected X,Y, not '-1,0'"),
        ("START 9; PLAY 1,1; TURN 1,1", "ERROR 1,1 is occupied"),
        ("START 9; PLAY 1,1; BEGIN", "ERROR BEGIN needs an empty board"),
        ("START 9; TAKEBACK 1,1", "ERROR there is no stone on 1,1"),
        ("START 9; BOARD; 1,1; 2,2,1; DONE", "ERROR expected X,Y,STONE, not '1,1'"),
        ("START 9; BOARD; 1,1,3; DONE", "ERROR a stone must be 1 or 2, not 3"),
        (f"START 9; {board([], [(x, 0) for x in range(5)])}", "ERROR the game is over"),
        ("INFO rule 8; START 9; BEGIN", "ERROR rule 8 is not supported"),
        ("INFO; INFO timeout_turn soon; DANCE", "UNKNOWN command 'DANCE'"),
        ("SWAP2BOARD; 1,1; DONE", "UNKNOWN command 'SWAP2BOARD'"),
    ],
)
def test_a_bad_command_gets_one_error_and_the_session_goes_on(brain, lines, answer):
    *before, error, after = brain(f"{lines}; START 15")
    assert error.startswith(answer)
    assert set(before) <= {"OK", "1,1"}
    assert after == "OK"


def test_nothing_follows_an_end_even_in_the_middle_of_a_board(brain):
    assert brain("START 9; END; ABOUT") == ["OK"]
    assert brain("START 9; BOARD; 1,1,1; END; ABOUT") == ["OK"]


@pytest.mark.parametrize(
    ("info", "clock"),
    [
        ("timeout_turn 2000; INFO timeout_match 0; INFO time_left 2147483647", TimeLeft(2, moves=1)),
        ("timeout_turn 0", TimeLeft(0, moves=1)),
        ("timeout_turn 30000; INFO timeout_match 180000", TimeLeft(180)),
        ("timeout_turn 1000; INFO timeout_match 180000; INFO time_left 170000", TimeLeft(1, moves=1)),
        ("timeout_turn 1000; INFO timeout_match 180000; INFO time_left -5", TimeLeft(0)),
    ],
)
def test_the_tighter_time_limit_reaches_the_search(brain, info, clock):
    brain(f"INFO {info}; INFO max_memory {350 * 2**20}; START 15; BEGIN", "uct")
    _, given, spec = brain.asked[0]
    assert given == clock
    assert (spec.options["threads"], spec.options["resign"], spec.options["memory"]) == (1, False, 110)


def test_end_cuts_a_search_short():
    ours, theirs = os.pipe()
    output, hosted = io.StringIO(), HostedPlayer(Spec.parse("alphabeta:depth=64"))
    choose = hosted.player.choose

    def end_then_choose(*arguments):
        os.write(theirs, b"END\n")
        os.close(theirs)
        return choose(*arguments)

    hosted.player.choose = end_then_choose
    os.write(theirs, b"START 15\nTURN 7,7\n")
    with open(ours) as incoming:
        channel = Channel(incoming, output)
        PbrainServer("freestyle", hosted, channel).serve()
        assert list(channel) == ["END"]
    assert output.getvalue() == "OK\n"


def test_the_installed_command_explains_a_wrong_option_and_reads_any_bytes():
    def run(*arguments, given=b""):
        command = [sys.executable, "-c", "from mctsplay.cli.engines import pbrain; pbrain()", *arguments]
        return subprocess.run(command, input=given, capture_output=True)

    refused = run("--sims", "many")
    assert (refused.returncode, b"sims must be" in refused.stderr) == (2, True)
    played = run("--engine", "random", given=b"\xef\xbb\xbfSTART 15\r\n\xff\x1b[2J\r\nEND\r\n")
    assert (played.returncode, played.stdout) == (0, b"OK\nUNKNOWN command '\\ufffd[2J'\n")
