import re
import shlex
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mctsplay.ai.players.player import TimeLeft
from mctsplay.ai.protocols.gtp.clock import GtpClock, TimeSettings
from mctsplay.ai.protocols.gtp.server import GtpServer
from mctsplay.games import GAMES, Go, create

INFO = r"info move \w+ visits \d+ winrate \d{1,5} prior \d{1,5} lcb \d{1,5} order \d+ pv( [A-Za-z]\d+| pass)+"


@pytest.fixture
def gtp(converse):
    """The answers to commands that semicolons separate."""

    def gtp(commands, game="go", engine="random"):
        output, gtp.asked = converse(GtpServer, create(game), commands.replace("; ", "\n") + "\n", engine)
        assert output.endswith("\n\n")
        return [answer.strip() for answer in output[:-2].split("\n\n")]

    return gtp


def test_ids_comments_blank_lines_and_control_characters(gtp):
    script = "\n  \n# only a comment\n7 protocol_version\r\n8\tna\x00me # who?\n9 nothing\n10\nquit\nname"
    assert gtp(script) == ["=7 2", "=8 mctsplay", "?9 unknown command", "?10 unknown command", "="]


def test_every_command_of_the_specification_is_listed_and_known(gtp):
    listed = gtp("list_commands")[0][2:].split("\n")
    required = """protocol_version name version known_command list_commands quit boardsize clear_board komi
        play genmove fixed_handicap place_free_handicap set_free_handicap undo time_settings time_left
        final_score final_status_list loadsgf reg_genmove showboard lz-analyze lz-genmove_analyze"""
    assert set(required.split()) <= set(listed)
    assert set(gtp("; ".join(f"known_command {name}" for name in listed))) == {"= true"}
    assert gtp("known_command fixed_handicap", "othello") == ["= false"]


@pytest.mark.parametrize(
    ("commands", "error"),
    [
        *(
            (text, "syntax error")
            for text in ("boardsize", "boardsize x", "komi nan", "play red a1", "play b")
        ),
        *((text, "syntax error") for text in ("play b 11", "genmove", "name me", "final_status_list ill")),
        *((text, "syntax error") for text in ("time_settings 1 2", "time_left b x 0", "lz-analyze b x")),
        ("boardsize 26", "unacceptable size"),
        ("play b k10", "illegal move"),
        ("play b a1; play w A1", "illegal move"),
        ("play b a2; play b b1; play w a1", "illegal move"),
        ("play b a2; play b b1; play w b2; play w c1; play w a1; play b b1", "illegal move"),
        ("undo", "cannot undo"),
        ("fixed_handicap 2; undo", "cannot undo"),
        ("fixed_handicap 10", "invalid number of stones"),
        ("place_free_handicap 81", "invalid number of stones"),
        ("play b a1; fixed_handicap 2", "board not empty"),
        *(
            (f"set_free_handicap {points}", "bad vertex list")
            for points in ("a1", "a1 A1", "a1 pass", "a1 z9")
        ),
        ("loadsgf no-such-file.sgf", "cannot load file"),
        pytest.param("name " + "x" * 200_000, "unknown command", id="a long line"),
    ],
)
def test_a_bad_command_gets_its_error_and_the_session_goes_on(gtp, commands, error):
    *before, answer, after = gtp(f"{commands}; name")
    assert (answer, after) == (f"? {error}", "= mctsplay")
    assert all(each.startswith("=") for each in before)


def test_fixed_handicaps_are_gnu_gos(gtp, program):
    script = "; ".join(
        f"boardsize {size}; clear_board; fixed_handicap {count}"
        for size in (7, 8, 9, 13, 19)
        for count in range(2, 10)
    )
    command = shlex.split(f"{program('gnugo')} --mode gtp")
    theirs = subprocess.run(
        command, input=script.replace("; ", "\n") + "\n", text=True, capture_output=True
    ).stdout

    def points(answers):
        return [sorted(answer.split()) if answer.startswith("=") else None for answer in answers[2::3]]

    assert points(gtp(script)) == points(theirs.split("\n\n"))


@pytest.mark.parametrize(("size", "count"), [(2, 3), (5, 2), (9, 4), (19, 17)])
def test_free_handicap_places_as_many_stones_as_asked(gtp, size, count):
    _, placed, board = gtp(f"boardsize {size}; place_free_handicap {count}; showboard")
    assert len(set(placed.split()[1:])) == board.count(" X") == count


def test_either_colour_may_move_at_any_time_and_undo_takes_back_one_move(gtp):
    answers = gtp(
        "showboard; genmove w; play w pass; play b pass; genmove b; komi 1e9; "
        "undo; undo; undo; undo; showboard"
    )
    assert answers[0] == answers[-1]
    assert "= pass" not in answers
    assert [game.to_move for game, *_ in gtp.asked] == [1, 0]


def test_reg_genmove_changes_nothing_and_repeats(gtp):
    first, second, undone = gtp("reg_genmove b; reg_genmove b; undo")
    assert (first, undone) == (second, "? cannot undo")


def test_the_count_takes_dead_stones_off_and_follows_a_late_komi(gtp):
    walls = "; ".join(f"play b c{row}; play w d{row}" for row in range(1, 8))
    eyes = "play b a2; play b b2; play b a6; play b b6; play b b4"
    script = f"boardsize 7; {walls}; {eyes}; play w a1; play w f4; komi 0.5"
    questions = "final_score; final_status_list dead; final_status_list seki"
    assert gtp(f"{script}; {questions}")[-3:] == ["= W+7.5", "= A1", "="]


def test_loadsgf_stops_before_the_move_and_can_be_undone(gtp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "go.sgf").write_text("(;SZ[5]KM[3];B[aa];W[bb];B[cc])")
    (tmp_path / "othello.sgf").write_text("(;GM[2];B[fe])")
    for script, stones in (("", 3), (" 99", 3), (" 3", 2), (" 1", 0), ("; undo", 2)):
        assert len(re.findall("[XO]", gtp(f"loadsgf go.sgf{script}; showboard")[-1])) == stones
    gtp("loadsgf go.sgf; genmove w")
    assert (gtp.asked[0][0].size, gtp.asked[0][0].komi) == (5, 3)
    assert gtp("loadsgf othello.sgf") == ["? cannot load file"]
    assert gtp("loadsgf go.sgf", "gomoku") == gtp("loadsgf othello.sgf", "othello") == ["="]


@pytest.mark.parametrize("name", GAMES)
def test_every_game_can_be_played_to_its_score(gtp, name):
    game = create(name, size=5 if GAMES[name].sizes else None)
    script = f"boardsize {game.size}; clear_board; komi 7.5; " + "genmove b; genmove w; " * 80 + "final_score"
    _, _, _, *moves, score = gtp(script, name, "random:seed=1")
    for number, answer in enumerate(moves):
        if not game.is_over():
            assert game.to_move == number % 2
            game.play(answer[2:])
    assert score == f"= {game.outcome()}" or name == "go"  # which goes on after two passes
    assert re.fullmatch(r"= ([BW]\+[\d.]*|0)", score)


def test_othellos_forced_pass_may_be_sent_or_left_out(gtp):
    moves = zip("bwbwbwbw", ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"], strict=True)
    start = "; ".join(f"play {color} {move}" for color, move in moves)
    sent, left_out = (
        gtp(f"{start}; {rest}play w e3; showboard", "othello") for rest in ("play b pass; ", "")
    )
    assert sent[-2:] == left_out[-2:]
    assert sent[-2] == "="
    assert gtp(f"{start}; play b e3; genmove b; final_score", "othello")[-3:] == [
        "? illegal move",
        "= pass",
        "? cannot score",
    ]
    assert gtp("play b pass; boardsize 6", "othello") == ["? illegal move", "? unacceptable size"]


def test_the_clock_replaces_the_default_budget_but_not_one_that_was_given(gtp):
    script = "time_settings 0 5 0; genmove b; time_settings 300 0 0; time_left w 40 0; genmove w"
    gtp(script, "tictactoe", "uct")
    (_, unlimited, before), (_, clock, after) = gtp.asked
    assert (unlimited, clock, "time" in before.options, "time" in after.options) == (
        None,
        TimeLeft(40),
        False,
        True,
    )
    gtp(script, "tictactoe", "uct:sims=10")
    assert gtp.asked[1][1:] == (TimeLeft(40), gtp.asked[0][2])


def test_the_clock_runs_through_main_time_into_byo_yomi_without_being_told():
    clock, seen = GtpClock(TimeSettings(1000, 30, 2)), []
    for seconds in (0, 990, 14, 5, 1):
        clock.spend(seconds)
        seen.append(clock.time_left(Go()))
    period = TimeLeft(30, moves=2)
    assert seen == [TimeLeft(1000), period, TimeLeft(26, moves=1), period, TimeLeft(29, moves=1)]


def test_genmove_analyze_streams_lines_then_plays(gtp):
    answer, undone = gtp("3 lz-genmove_analyze b 1 maxmoves 4; undo", "tictactoe", "uct:sims=200")
    first, *lines, last = answer.split("\n")
    assert (first, undone) == ("=3", "=")
    assert all(re.fullmatch(f"({INFO} ?)+", line) for line in lines)
    assert lines[-1].count("info") == 4
    assert last == f"play {lines[-1].split()[2]}"


def test_katagos_forms_have_rates_to_1_and_a_lead_where_the_engine_has_one(gtp, katago_file, tmp_path):
    (net := tmp_path / "net.bin").write_bytes(katago_file())
    script = "boardsize 5; kata-genmove_analyze b 100 ownership true maxmoves 1; kata-analyze w maxmoves 1"
    rates = r"info move (\w+) visits \d+ winrate [01]\.\d{4} prior [01]\.\d{4} lcb [01]\.\d{4} "
    for engine, lead in (("uct:sims=20", ""), (f"puct:sims=20,net={net}", r"scoreMean (\S+) scoreLead \2 ")):
        _, played, analysed = gtp(script, engine=engine)
        assert re.search(rf"^{rates}{lead}order 0 pv \1.*\nplay \1\Z", played, re.MULTILINE)
        assert re.fullmatch(r"=(\ninfo .*)*", analysed) and "ownership" not in played


def test_analysis_runs_until_any_input_in_the_real_command():
    command = [
        sys.executable,
        "-m",
        "mctsplay.cli",
        "gtp",
        "tictactoe",
        "--engine",
        "uct:sims=10",
        "--ponder",
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as engine:
        engine.stdin.write("lz-analyze w interval 1\n")
        assert engine.stdout.readline() == "=\n"
        lines = [engine.stdout.readline() for _ in range(3)]
        assert all(re.fullmatch(f"({INFO}\\s)+", line) for line in lines)
        engine.stdin.write("\n")
        while engine.stdout.readline() != "\n":
            pass
        engine.stdin.write("undo\ngenmove b\n")
        assert [engine.stdout.readline()[:1] for _ in range(4)] == ["?", "\n", "=", "\n"]
        engine.stdin.write("quit\n")  # which ends the pondering
        assert engine.stdout.read() == "= \n\n"
        assert engine.wait() == 0


WORDS = st.sampled_from(
    ["b", "W", "a1", "c4", "B2", "pass", "0", "2", "5", "-1", "1e99", "dead", "japanese", "é"]
)
NAMES = st.sampled_from(
    """play genmove undo boardsize komi clear_board fixed_handicap place_free_handicap set_free_handicap
    time_settings time_left final_score final_status_list kgs-rules lz-genmove_analyze""".split()  # noqa: SIM905
)


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(list(GAMES)),
    st.lists(st.tuples(NAMES, st.lists(WORDS, max_size=3)), min_size=20, max_size=40),
)
def test_any_command_gets_exactly_one_answer(gtp, name, commands):
    answers = gtp(
        "; ".join(f"{n} {command} {' '.join(words)}" for n, (command, words) in enumerate(commands)), name
    )
    assert [int(answer.split()[0][1:]) for answer in answers] == list(range(len(commands)))


def plays(moves):
    return "; ".join(f"play {move[0]} {move[1:]}" for move in moves.split())


KO = "ba2 bb1 bb3 wc1 wc3 wd2 bc2 wb2"  # White has just taken it


def test_play_takes_any_controllers_ko_and_suicide_rules_but_genmove_keeps_ours(gtp):
    suicide = gtp(plays("ba1 wa2 wb2 wc1 bb1") + "; showboard")
    assert suicide[-2] == "=" and "X" not in suicide[-1]
    repeat = gtp(plays(f"{KO} bpass wpass") + "; genmove b; undo; play b c2; komi 3; undo")
    assert repeat[-4:] == ["="] * 4
    assert "superko" in gtp.asked[0][0].why_illegal("c2")


@pytest.mark.parametrize(
    ("script", "handicap"),
    [
        ("set_free_handicap c3 g7; genmove w", 2),
        ("set_free_handicap c3 g7; play w e5; komi 1; genmove b", 2),
        ("kgs-rules chinese; clear_board; set_free_handicap a1 a2 a3; genmove w", 3),
        ("set_free_handicap a1 a2 a3; genmove w", 0),
        ("kgs-rules chinese; set_free_handicap c3 g7; genmove b", 0),
        ("kgs-rules chinese; set_free_handicap c3 g7; play w e5; play w e6; genmove b", 0),
        ("set_free_handicap a1 a2; clear_board; fixed_handicap 2; genmove b", 2),
    ],
)
def test_a_set_up_position_is_no_handicap(gtp, script, handicap):
    gtp(f"komi 1; {script}")
    game = gtp.asked[0][0]
    assert (game.handicap, game.position.komi) == (handicap, 1 + handicap)


def test_a_record_with_no_rules_earns_no_handicap_points_until_rules_are_given(gtp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.sgf").write_text("(;SZ[5]HA[2]AB[bb][dd][cc])")
    answers = gtp(
        "; final_score; ".join(
            ["loadsgf a.sgf; komi 1", "kgs-rules chinese", "kgs-rules new_zealand", "name"]
        )
    )
    assert answers[2::2] == ["= B+24", "= B+22", "= B+24"]


def test_loadsgf_says_why_it_failed(gtp, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.sgf").write_text("(;SZ[15]RU[Renju];B[hh])")
    assert gtp("loadsgf a.sgf") == ["? cannot load file"]
    assert "has no GM" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("commands", "clock"),
    [
        ("none", None),
        ("absolute 300", TimeLeft(300)),
        ("canadian 0 60 5; time_left b 40 3", TimeLeft(40, moves=3)),
        ("byoyomi 0 30 5", TimeLeft(30, moves=1)),
        ("byoyomi 600 30 5; time_left b 30 4", TimeLeft(30, moves=1)),
        ("byoyomi 60 30 0", TimeLeft(60)),
    ],
)
def test_kgs_time_settings(gtp, commands, clock):
    answers = gtp(f"kgs-time_settings absolute; kgs-time_settings {commands}; genmove b")
    assert (answers[:2], gtp.asked[0][1]) == (["? syntax error", "="], clock)


def test_cleanup_passes_only_when_the_dead_stones_are_gone(gtp):
    walls = " ".join(f"bd{row} we{row}" for row in range(1, 8))
    start = f"boardsize 7; komi 0.5; {plays(walls + ' bb2 bb4 bb6 wa1 wf2 wg2 wf5 wg5 wpass')}"
    script = (
        f"{start}; reg_genmove b; " + "kgs-genmove_cleanup b; play w pass; " * 3 + "final_status_list dead"
    )
    *_, usual, first, _, second, _, third, _, dead = gtp(script, engine="guided:sims=200,seed=1")
    assert (usual, {first, second}, third, dead) == ("= pass", {"= A2", "= B1"}, "= pass", "=")


def test_the_game_is_named_as_quarry_names_it(gtp):
    assert gtp("list_games; set_game Othello; set_game Go", "othello") == [
        "= Othello",
        "=",
        "? unsupported game",
    ]
    assert gtp("list_games") == ["= Go"]


def test_gomoku_takes_its_rules_too(gtp):
    assert gtp("kgs-rules chinese; kgs-rules renju; genmove b", "gomoku")[:2] == ["? unknown rules", "="]
    assert gtp.asked[0][0].rules == "renju"
