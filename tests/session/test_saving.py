import errno
import os
import tempfile

import pytest
from filelock import FileLock

from mctsplay.ai.players.spec import Spec
from mctsplay.ai.players.time_control import TimeControl
from mctsplay.games import Go, Gomoku, Othello, TicTacToe, UserError
from mctsplay.sgf import final_game, load, read
from mctsplay.tui.session import autosave
from mctsplay.tui.session.autosave import SaveFile
from mctsplay.tui.session.saved import NeedsOpponent, last_unfinished, resume, saved_games
from mctsplay.tui.session.session import Phase


def reopened(path=None, **options):
    path = path or last_unfinished()
    return resume(path, read(path), **options)


def saved_moves(path):
    return " ".join(turn.move for turn in final_game(load(path)).history)


@pytest.fixture
def fail_writes(monkeypatch):
    def fail(code):
        def fsync(_):
            raise OSError(code, os.strerror(code))

        monkeypatch.setattr(os, "fsync", fsync if code else lambda _: None)

    return fail


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        (Go(13, 2.5, 3, "japanese"), "C3 pass"),
        (Othello(), "d3 c3 b3 b2 f5 a3 a1 c1"),
        (Gomoku(11, "renju"), "f6"),
        (TicTacToe(), "b2 a1"),
    ],
)
def test_resume_restores_everything_without_a_clean_exit(session_after, game, moves):
    seats = [Spec.parse("uct:sims=77,c=0.5"), None]
    before = session_after(moves, game.copy(), seats, seed=42, control=TimeControl(300, 3))
    after = reopened()
    assert (after.game.steps, after.game.options) == (before.game.steps, game.options)
    assert (after.seats, after.seed, after.clock.control) == (seats, 42, (300, 3))
    assert after.clock.banked == pytest.approx(before.clock.banked, abs=0.01)
    after.play(after.game.sensible_moves()[0])
    assert [saved.path for saved in saved_games()] == [before.file.path]


def test_a_game_that_was_taken_back_resumes_where_it_stood(session_after):
    session_after("E5 C3 G7").undo()
    assert len(reopened().game.history) == 2


def test_a_corrected_count_comes_back(session_after):
    session = session_after("C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 E3 pass pass", Go(5))
    session.count()
    session.toggle_dead("E3")
    again = reopened(session.file.path)
    again.count()
    assert (again.score, again.ending) == (session.score, session.ending)


def test_resume_passes_over_finished_watched_and_unreadable_games(session_after, home):
    with pytest.raises(UserError, match="no unfinished game"):
        last_unfinished()
    wanted = session_after("E5").file.path
    os.utime(wanted, (1e9, 1e9))
    session_after("E5").give_up()
    session_after("E5", seats=[Spec(), Spec()])
    (home / "games" / "junk.sgf").write_text("junk")
    (home / "games" / "gone.path").write_text(str(home / "nowhere.sgf"))
    assert last_unfinished() == wanted and len(saved_games()) == 4


def test_a_game_with_no_move_leaves_no_file(session_after):
    assert session_after("").close() == [] and saved_games() == []


def test_a_game_saved_elsewhere_is_found(session_after, tmp_path):
    session = session_after("E5", file=SaveFile.chosen(tmp_path / "mine.sgf"))
    assert last_unfinished() == tmp_path / "mine.sgf"
    following = session.again()
    following.play("C3")
    assert (saved_moves(tmp_path / "mine.sgf"), saved_moves(tmp_path / "mine-2.sgf")) == ("E5", "C3")
    with pytest.raises(FileExistsError):
        SaveFile.chosen(tmp_path / "mine.sgf")


def test_a_game_saved_elsewhere_needs_no_data_folder(session_after, home, tmp_path):
    home.write_text("a file where the folder should be")
    session = session_after("E5 C3", file=SaveFile.chosen(tmp_path / "mine.sgf"))
    assert session.save_error is None and saved_moves(tmp_path / "mine.sgf") == "E5 C3"


def test_two_copies_never_write_over_each_other(session_after):
    assert session_after("A1").file.path != session_after("B1").file.path
    path = session_after("E5").file.path
    one, other = reopened(path), reopened(path)
    one.play("C3")
    other.play("G7")
    one.play("D4")
    assert (saved_moves(path), saved_moves(other.file.path)) == ("E5 C3 D4", "E5 G7")
    assert str(other.file.path) in other.notice and one.notice is None


def test_a_copy_that_is_in_the_middle_of_saving_is_left_alone(session_after, home, monkeypatch):
    monkeypatch.setattr(autosave, "LOCK_SECONDS", 0)
    session = session_after("E5")
    path = session.file.path
    with FileLock(home / autosave.LOCK):
        session.play("C3")
    assert (saved_moves(path), saved_moves(session.file.path)) == ("E5", "E5 C3")


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failed_save_is_known_at_once_and_made_good_later(session_after, fail_writes, code):
    session = session_after("E5")
    fail_writes(code)
    session.play("C3")
    assert os.strerror(code) in session.save_error and saved_moves(session.file.path) == "E5"
    assert any("W[cg]" in line for line in session.close())  # with no disk at all, the game is printed
    fail_writes(None)
    session.play("G7")
    assert session.save_error is None and saved_moves(session.file.path) == "E5 C3 G7"


def test_a_game_with_no_data_folder_is_rescued_on_exit(session_after, home, tmp_path, monkeypatch):
    home.write_text("a file where the folder should be")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    session = session_after("E5")
    assert session.save_error
    assert session.close()[-1] == f"Saved to {session.file.path}" and saved_moves(session.file.path) == "E5"


@pytest.mark.parametrize("program", ["gtp:engine --level 1", "GTP,time=2:engine", " pbrain:engine"])
def test_a_program_that_a_record_names_must_be_given_again(tmp_path, program):
    path = tmp_path / "game.sgf"
    path.write_text(f"(;GM[1]SZ[9]MPSEED[1]MPBLACK[person]MPWHITE[{program}];B[ee])")
    with pytest.raises(NeedsOpponent, match="--engine"):
        reopened(path)
    assert reopened(path, engine=Spec.parse("random")).seats == [None, Spec.parse("random")]


def test_playing_again_keeps_a_free_handicap(tmp_path):
    path = tmp_path / "free.sgf"
    path.write_text("(;GM[1]SZ[5]HA[2]AB[aa][bb];W[cc];B[dd])")
    game = reopened(path).again().game
    assert (game.board()[:3], game.to_move, game.handicap) == (["X....", ".X...", "....."], 1, 2)


def test_another_programs_record_is_left_as_it_is(tmp_path):
    path, text = (
        tmp_path / "club.sgf",
        "(;GM[1]SZ[9]PB[Ann]PW[gtp:engine]MPCLOCK[x]MPGRAPH[nan 7];B[ee]C[Bold])",
    )
    path.write_text(text)
    session = reopened(path)
    assert session.seats == [Spec(), None] and session.phase is Phase.PERSON
    session.play("C3")
    assert path.read_text() == text and "C[Bold]" in session.file.path.read_text()
