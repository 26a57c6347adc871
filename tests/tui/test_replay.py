import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from mctsplay.ai.players.spec import Spec
from mctsplay.ai.review import stored
from mctsplay.cli.main import main
from mctsplay.games import TicTacToe
from mctsplay.sgf import Document, load, read
from mctsplay.tui.play.screens import PlayScreen
from mctsplay.tui.replay import ReplayScreen
from mctsplay.tui.session.session import Session

ENGINE = Spec.parse("uct:sims=2000,seed=1")
FORKED = "(;SZ[9]PB[Ann]PW[Bob]RE[B+R];B[ee]C[Centre](;W[cc];B[gg];W[cg])(;W[gc]LB[aa:Z];B[cg]))"
# O's second move fails to block at c3.
LOST = "(;GM[4]SZ[3];B[bb];W[aa];B[ac];W[ba];B[ca])"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.sgf"


@pytest.fixture
def replay(terminal, path):
    def opened(text=None, engine=ENGINE, **options):
        if text is not None:
            path.write_text(text, "utf-8")
        document = Document(read(path), path)
        return terminal(
            lambda: ReplayScreen(document, engine=engine, pick=len(document.collection) > 1), **options
        )

    return opened


def moves(shown):
    return " ".join(turn.move for turn in shown.screen.game.history)


async def test_stepping_and_switching_variations(replay):
    async with replay(FORKED) as shown:
        await shown.until("Ann")
        await shown.press("right")
        await shown.until("forks here")
        await shown.until(lambda: "or G7" in shown.text and shown.text.count("Centre") == 2)
        await shown.press("right", "right", "down")
        assert moves(shown) == "E5 G7 C3"
        await shown.until("Variation from move 2")
        await shown.press("home", "end")
        assert moves(shown) == "E5 G7 C3"
        await shown.press("escape", "end")
        await shown.until("The record ends: Black wins by resignation")
        await shown.press("g")
        await shown.type("1")
        await shown.press("down", "right")
        assert moves(shown) == "E5 G7"
        await shown.until(lambda: "Z" in shown.text)
        await shown.pilot.click(shown.screen.moves, offset=(3, 1))
        assert moves(shown) == ""


async def test_autoplay_runs_to_the_end(replay):
    async with replay(FORKED) as shown:
        await shown.press(*["plus"] * 5, "f")
        await shown.until("The record ends")
        assert (moves(shown), shown.screen.reader.autoplaying) == ("E5 C7 G3 C3", False)


async def test_edits_reach_the_file_only_when_saved(replay, path):
    async with replay(FORKED) as shown:
        await shown.press("right")
        await shown.click_point("E5")
        await shown.until("occupied")
        await shown.click_point("A1")
        await shown.press("c")
        await shown.type("mine")
        await shown.click_point("B1")
        await shown.press("u", "M", "q")
        await shown.until("Save the changes")
        await shown.press("escape")
        assert path.read_text() == FORKED and "unsaved" in shown.text
        await shown.press("s")
        assert path.read_text().endswith("(;W[ai]C[mine])\n(;W[cc];B[gg];W[cg])\n(;W[gc]LB[aa:Z];B[cg]))\n")
        await shown.press("x", "y", "q", "n")
    assert "mine" in path.read_text()
    assert shown.app.farewell == [f"Saved to {path}"]


async def test_an_interrupt_keeps_unsaved_work_elsewhere(replay, path):
    async with replay(FORKED) as shown:
        await shown.press("p", "ctrl+c")
    kept = Path(shown.app.farewell[0].removeprefix("Your unsaved changes are in "))
    assert path.read_text() == FORKED and "(;B[])" in kept.read_text()


async def test_a_failed_save_says_so_and_another_name_works(replay, path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("b.sgf").write_text("precious")
    async with replay(FORKED) as shown:
        await shown.press("S")
        await shown.type("no/a")
        await shown.until("Not saved: No such file")
        await shown.press("S")
        await shown.type("b")
        await shown.until("Replace it?")
        assert Path("b.sgf").read_text() == "precious"
        await shown.press("y")
        assert load("b.sgf").black == "Ann"


@pytest.mark.parametrize(
    ("ending", "cause"), [(";B[aa];W[cc])", "move 3: A9 is illegal"), (";B[c", "line 1")]
)
async def test_a_broken_record_shows_as_far_as_it_goes(replay, ending, cause):
    async with replay("(;SZ[9];B[aa];W[bb]" + ending) as shown:
        await shown.until(f"Stops at {cause}")
        await shown.press("home", "end")
        assert moves(shown) == "A9 B8" and cause in shown.text


async def test_outside_text_stays_text(replay):
    nasty = "[/b\\]\x1b[2J[red\\]"
    async with replay(f"(;SZ[9]PB[{nasty}]C[{nasty}]LB[aa:\x1b]RE[{nasty}])(;)") as shown:
        for key in ("enter", "c", "escape"):
            await shown.until("[/b][2J[red]")
            assert "\x1b" not in shown.text
            await shown.press(key)


async def test_picking_a_game(replay):
    async with replay(f"{FORKED}(;GM[3]PB[Chess]){LOST.replace('SZ', 'PB[Cy]SZ')}") as shown:
        await shown.until("3 games")
        await shown.press("down", "enter")
        await shown.until(lambda: "Chess" in shown.text and "game 2" in shown.text)
        await shown.press("slash")
        await shown.type("cy")
        await shown.until("1 of 3 games match")
        await shown.press("enter", "end")
        await shown.until("By the rules: X wins")


async def test_analysis_follows_the_position_and_plays_nothing(replay):
    async with replay(LOST, Spec("uct")) as shown:
        await shown.press("space", *["right"] * 3)
        await shown.until(lambda: shown.screen.view.snapshot and shown.screen.view.snapshot.move == "c3")
        await shown.until("O: uct")
        await shown.press("space")
        await shown.until(lambda: "Visits" not in shown.text)
        assert moves(shown) == "b2 a3 a1" and not shown.screen.reader.document.changed


async def test_another_program_analyses_or_is_said_to_be_unable(replay, tmp_path):
    def program(*habit):
        script = Path(__file__).parents[1] / "matches" / "mock_engine.py"
        words = [sys.executable, "-S", script, "gtp", habit[0], tmp_path / "log", *habit[1:]]
        return Spec.parse(f"gtp,sims=7:{shlex.join(map(str, words))}")

    async with replay(LOST, program("analyst:lz", "info move b2 visits 7 winrate 6120 pv b2")) as shown:
        await shown.press("space")
        await shown.until("0.612")
        assert "X: [b]Mock" in shown.text and "7 visits" in shown.text and "UCT" not in shown.text
        await shown.press("t")
        await shown.until("our own tree")
    async with replay(LOST, program("play", "a1")) as shown:
        await shown.press("r")
        await shown.until("cannot analyse")
        assert shown.screen.reviewing.review is None
        await shown.press("P", "enter")
        await shown.until("O played a1")


async def test_the_glass_box_opens_and_returns(replay):
    async with replay(LOST) as shown:
        screen = shown.screen
        await shown.press("right", "t")
        await shown.until(lambda: shown.screen is not screen)
        await shown.press("escape")
        await shown.until("Main line")


async def test_why_not_asks_about_the_move_on_show(replay):
    async with replay(LOST) as shown:
        await shown.press(*["right"] * 4, "w")
        await shown.until("b3")
        assert shown.screen.lab.game.history[-1].move == "a1"


async def test_a_review_is_shown_saved_and_there_again(replay):
    async with replay(LOST) as shown:
        await shown.press("r")
        await shown.until("Mistake 1 of 1")
        assert moves(shown) == "b2 a3 a1 b3"
        await shown.press("b")
        assert moves(shown) == "b2 a3 a1 c3"
        await shown.press("right", "r")  # again, from inside a line that the new review replaces
        await shown.until("found 1 mistake")
        assert shown.screen.reader.browser.node.path()[0] is shown.screen.reader.record.root
        await shown.press("s")
    async with replay(ascii=True, size=(120, 40)) as shown:
        await shown.until("X's chances")
        await shown.press("n")
        await shown.until("b3 is a")


async def test_playing_on_from_a_position(replay, path):
    async with replay(LOST) as shown:
        await shown.press("right", "P")
        await shown.until(lambda: isinstance(shown.screen, PlayScreen))
        await shown.click_point("a1")
        await shown.until(lambda: len(shown.screen.game.history) == 3)
    assert path.read_text() == LOST


async def test_one_key_reviews_a_game_just_played(terminal):
    session = Session.new(TicTacToe().after(["b2", "a3", "a1", "b3"]), [None, None])
    async with terminal(lambda: PlayScreen(session)) as shown:
        await shown.click_point("c3")
        await shown.press("v")
        await shown.until("Mistake 1 of")
        await shown.press("escape", "v")
        await shown.until("Mistakes: X 0, O 1")
    assert stored(load(session.file.path)).mistakes[0].number == 4
    assert list(session.file.path.parent.iterdir()) == [session.file.path]


def test_without_a_terminal_it_names_show(path):
    path.write_text(FORKED)
    result = CliRunner().invoke(main, ["replay", str(path)])
    assert result.exit_code == 1 and "mctsplay show" in result.stderr


async def test_undoing_lines_of_a_comment_as_its_box_stops_scrolling(replay):
    async with replay(FORKED, size=(40, 8)) as shown:
        await shown.press("c", "a", *["ctrl+n"] * 5, *["ctrl+z"] * 5, "b", "enter")
        assert shown.screen.reader.record.root.comment.endswith("b")
