"""Other programs as players: scripted ones, the real GNU Go and GRhino, and our own servers."""

import shlex
import subprocess
import sys

import pytest

from mctsplay import sgf
from mctsplay.ai.matches.match import Match
from mctsplay.ai.matches.referee import warm_up
from mctsplay.ai.players.external.program import Unsuitable
from mctsplay.ai.players.factory import create_player
from mctsplay.ai.players.player import PlayerFailed, TimeLeft
from mctsplay.ai.players.spec import Spec
from mctsplay.games import BadOption, Go, Gomoku, Othello

OURSELVES = shlex.join([sys.executable, "-m", "mctsplay.cli"])


@pytest.mark.parametrize("text", ["gtp:C:\\Go\\gnugo --x=1,2", "pbrain,nodes=1000,timeout=2.5:./Brain 'a b'"])
def test_a_programs_spec_keeps_its_command_as_typed(text):
    assert str(Spec.parse(text)) == text
    assert Spec.parse(text).command == text.partition(":")[2]


@pytest.mark.parametrize(
    ("game", "player", "reason"),
    [
        ("go", ("gtp", "crash"), "exited with status 1, saying 'out of [31mideas'"),
        ("go", ("gtp", "play", "A1"), "illegal move: A1 is illegal"),
        ("go", ("gtp", "play", "banana"), "'banana' is not a point"),
        ("othello", ("gtp", "play", "pass"), "passing is not allowed"),
        ("go", ("gtp,timeout=0.3", "hang"), "no answer in 0.3 s"),
        ("go", ("gtp,timeout=0.3", "flood"), "no answer in 0.3 s"),
        ("gomoku", ("pbrain", "crash"), "exited with status 1"),
        ("gomoku", ("pbrain", "play", "0,0"), "occupied"),
        ("gomoku", ("pbrain", "play", "15,0"), "off the 15×15 board"),
        ("gomoku", ("pbrain", "play", "ERROR tired"), "answered 'ERROR tired'"),
        ("gomoku", ("pbrain,timeout=0.3", "hang"), "no answer in 0.3 s"),
    ],
)
def test_a_failing_program_forfeits_each_game_and_leaves_no_process(
    play, mock, wait_for_end, tmp_path, game, player, reason
):
    standings = play(game, mock.spec(*player), "random", out=tmp_path / "out")
    assert (standings.rows[0].forfeits, standings.rows[1].wins) == (2, 2)
    for number, result in ((1, "W+F"), (2, "B+F")):
        record = sgf.load(tmp_path / "out" / f"game-{number:04}.sgf")
        assert record.result == result
        assert reason in record.main_line()[-1].comment
    wait_for_end(mock.pids())


def test_a_program_that_cannot_play_at_all_stops_the_match_before_it_starts(play, mock, tmp_path):
    with pytest.raises(PlayerFailed, match="cannot start 'no-such-program'"):
        play("go", "gtp:no-such-program --mode gtp", "random", out=tmp_path / "out")
    with pytest.raises(PlayerFailed, match="refused a 9×9 board"):
        play("go", mock.spec("gtp", "refuse:boardsize"), "random")
    with pytest.raises(BadOption, match="play Gomoku, not Othello"):
        play("othello", mock.spec("pbrain", "play"), "random")
    with pytest.raises(BadOption, match="no closing quotation"):
        play("go", "gtp:'gnugo", "random")
    assert not (tmp_path / "out").exists()


def test_no_shell_reads_the_command_and_each_game_has_its_own_seed(mock):
    with create_player(mock.spec("gtp", "play", "$HOME;{seed}")) as player:
        for seed in (6, 7):
            player.new_game(seed)
            with pytest.raises(PlayerFailed, match=rf"'\$home;{seed + 1}' is not a point"):
                player.choose(Go())


def test_a_gtp_program_is_told_only_what_is_new_and_follows_an_undo(mock):
    game = Go(handicap=2)
    with create_player(mock.spec("gtp,time=2", "play", "e5", "RESIGN", "PASS")) as player:
        game.play(player.choose(game).move)
        game.play("A1")
        assert player.choose(game).move == "resign"
        game.rewind(1)
        assert player.choose(game).move == "pass"
    start = ["boardsize 9", "clear_board", "komi 0.5", "kgs-rules chinese", "set_free_handicap C3 G7"]
    ask = ["time_left white 2 1", "genmove white"]
    opening = [*start, "time_settings 0 2 1", *ask]
    assert mock.heard() == [*opening, "play black A1", *ask, *opening, "quit"]


def test_a_brain_gets_its_limits_and_a_move_that_it_would_have_dropped(mock):
    game = Gomoku(rules="renju").after(["h8", "a15", "o1"])
    with create_player(mock.spec("pbrain,nodes=1000,time=0.5", "deaf", "1,0", "2,0")) as player:
        game.play(player.choose(game).move)
        game.play("a1")
        assert player.choose(game, clock=TimeLeft(9)).move == "c15"
    assert [line for line in mock.heard() if line != "ABOUT"] == [
        *("START 15", "INFO rule 4", "INFO timeout_match 0", "INFO timeout_turn 500", "INFO max_node 1000"),
        *("BOARD", "7,7,2", "0,0,1", "14,14,2", "DONE"),
        *("INFO time_left 9000", "TURN 0,14", "END"),
    ]


def test_a_brain_follows_an_undo(mock):
    game = Gomoku().after(["h8"])
    with create_player(mock.spec("pbrain", "play", "0,0")) as player:
        assert [player.choose(game).move, player.choose(game).move] == ["a15", "a15"]
    assert mock.heard().count("BOARD") == 2


def test_gnu_go_is_scored_as_it_scores_itself_when_it_leaves_dead_stones(play, program, tmp_path):
    gnugo = f"{program('gnugo')} --mode gtp --level 1 --chinese-rules --positional-superko --never-resign"
    spec = f"gtp:{gnugo} --seed {{seed}}"
    standings = play("go", spec, f"{spec} --level 0", games=4, options={"size": 7}, out=tmp_path)
    assert not standings.forfeits
    dead = 0
    for file in tmp_path.glob("*.sgf"):
        asked = f"loadsgf {file.name}\nfinal_score\n"
        answers = subprocess.run(
            shlex.split(gnugo), input=asked, text=True, capture_output=True, cwd=tmp_path
        )
        assert answers.stdout.split()[-1] == sgf.load(file).result
        dead += len(sgf.final_game(sgf.load(file)).dead)
    assert dead > 0


def test_gnu_go_takes_a_handicap(program):
    game = Go(handicap=4)
    with create_player(f"gtp:{program('gnugo')} --mode gtp --level 0 --seed 1") as player:
        assert player.choose(game, clock=TimeLeft(60)).move in game.legal_moves()


def test_grhino_plays_whole_games_through_forced_passes(play, program, tmp_path):
    standings = play("othello", f"gtp:{program('gtp-rhino')} -l 1 -b 0", "random", games=4, out=tmp_path)
    games = [sgf.final_game(sgf.load(file)) for file in tmp_path.glob("*.sgf")]
    assert all(isinstance(game, Othello) and game.is_over() for game in games)
    assert any(turn.move == "pass" for game in games for turn in game.history)
    assert standings.rows[0].wins == 4


@pytest.mark.parametrize(
    ("game", "server"), [("othello", "gtp:{} gtp othello"), ("gomoku", "pbrain:{} pbrain")]
)
def test_our_own_servers_play_whole_games(play, game, server):
    standings = play(game, server.format(OURSELVES) + " --engine random", "random", games=1)
    assert standings.games == 1
    assert not standings.forfeits


@pytest.mark.parametrize(
    ("game", "options", "player", "message"),
    [
        ("go", {}, ("gtp", "refuse:komi"), "refused a komi of 7.5"),
        ("go", {"rules": "aga"}, ("gtp", "refuse:kgs-rules aga"), "refused aga rules"),
        ("go", {"rules": "tromp-taylor"}, ("gtp", "refuse:kgs-rules,kgs-genmove_cleanup"), "dead stones"),
        ("go", {"handicap": 2}, ("gtp", "refuse:set_free_handicap,play"), "refused the handicap stone C3"),
        ("go", {}, ("gtp,time=1", "refuse:time_settings"), "refused time_settings"),
        ("go", {}, ("gtp,time=0.5", "play"), "time must be a whole number"),
        ("gomoku", {"rules": "renju"}, ("pbrain", "play", "ERROR no"), "refused to play by renju rules"),
    ],
)
def test_a_refusal_stops_the_match(play, mock, game, options, player, message):
    with pytest.raises(Unsuitable, match=message):
        play(game, mock.spec(*player), "random", options=options)


def test_unconfirmed_rules_are_noted_and_breaking_them_is_no_forfeit(mock):
    game = Gomoku(rules="renju").after(["h8", "a1", "i8", "a3", "g9", "a5", "g10", "a7"])
    spec = Spec.parse(mock.spec("pbrain", "play", "6,7"))
    assert (
        "not confirmed renju" in warm_up(Match("gomoku", game.options, (spec, Spec.parse("random")), 2, 1))[0]
    )
    with create_player(spec) as player, pytest.raises(Unsuitable, match="it played g8, but renju forbids"):
        player.choose(game)


def test_a_refused_handicap_is_sent_as_moves_and_komi(mock):
    with create_player(mock.spec("gtp", "refuse:set_free_handicap", "e5")) as player:
        player.choose(Go(handicap=2))
    assert mock.heard()[5:8] == ["komi 2.5", "play black C3", "play black G7"]


def test_gnu_go_captures_dead_stones_under_tromp_taylor(program):
    game = Go(7, rules="tromp-taylor")
    game.set_up({f"{column}{row}": color for color, column in enumerate("DE") for row in range(1, 8)})
    game.set_up({"B2": 0, "B4": 0, "B6": 0, "A1": 1, "F2": 1, "G2": 1, "F5": 1, "G5": 1})
    with create_player(f"gtp:{program('gnugo')} --mode gtp --level 0 --seed 1 --never-resign") as player:
        while not game.is_over():
            game.play("pass" if game.to_move else player.choose(game).move)
    assert game.outcome() == "W+0.5"


def test_gnu_go_follows_a_suicide_that_its_own_rules_forbid(program):
    game = Go(rules="new-zealand").after(["A1", "A2", "E5", "B2", "E4", "C1", "B1"])
    with create_player(f"gtp:{program('gnugo')} --mode gtp --level 0 --seed 1") as player:
        assert player.choose(game).move in game.legal_moves()
