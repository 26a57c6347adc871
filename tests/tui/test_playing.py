import asyncio
import errno
import os
import random
import shlex
import sys
from dataclasses import replace

import pytest
from textual.events import AppBlur, Key

from mctsplay.ai.mcts.snapshot import Child, Proof, Snapshot
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.players.time_control import TimeControl
from mctsplay.games import WHITE, Go, Gomoku, Othello, TicTacToe
from mctsplay.sgf import final_game, load
from mctsplay.tui.play.screens import PlayScreen
from mctsplay.tui.session.session import Phase, Session

QUICK, ENDLESS = "uct:sims=60,resign=off", "uct:sims=2000000000,memory=8"


@pytest.fixture
def play(terminal):
    def opened(game, white=QUICK, control=None, **options):
        session = Session.new(game, (None, white and Spec.parse(white)), 1, control)
        return terminal(lambda: PlayScreen(session), **options)

    return opened


async def move(shown, *moves):
    """Put the cursor on each point in turn, press Enter, and wait for any reply."""
    screen = shown.screen
    for name in moves:
        screen.view.board.place_cursor(screen.game.point_of(name) or screen.view.board.cursor)
        await shown.press("p" if name == "pass" else "enter")
        await shown.until(lambda: screen.session.phase in (Phase.PERSON, Phase.OVER))


def last_moves(shown):
    return [turn.move for turn in shown.screen.game.history]


@pytest.mark.parametrize("game", [Go(4), Othello(), Gomoku(6), TicTacToe()], ids=lambda game: game.name)
async def test_a_whole_game_reaches_the_result_that_the_rules_give(play, game):
    chance = random.Random(2)
    async with play(game.copy()) as shown:
        session = shown.screen.session
        while session.phase is not Phase.OVER:
            await move(shown, chance.choice(session.game.sensible_moves()))
        outcome = game.after(last_moves(shown)).outcome()
        assert session.ending.result == outcome
        await shown.until(session.ending.describe(game.sides))
        await shown.press("q")
    record = load(session.file.path)
    assert record.result == final_game(record).outcome() == outcome
    assert shown.app.farewell[-1] == f"Saved to {session.file.path}"


async def test_keys_clicks_and_typing_all_play_and_an_illegal_move_says_why(play):
    async with play(Go(9), None) as shown:
        await shown.press("left", "k", "enter")
        await shown.click_point("G3")
        await shown.press(":")
        await shown.type("z9")
        await shown.until("'z9' is not a point on this board")
        await shown.press("escape", ":")
        await shown.type("a1")
        await shown.press("enter")
        await shown.until("A1 is illegal: the point is occupied")
        assert last_moves(shown) == ["D6", "G3", "A1"]


async def test_19x19_and_the_panel_fit_80x24(play):
    async with play(Go(19)) as shown:
        assert all(word in shown.text for word in ("Visits", "Q", "UCT", "PV", "19 ·", " 1 ·", "S T"))
        await move(shown, "D4")
        snapshot = shown.screen.view.panel.snapshot
        await shown.until("White: uct")
        top = snapshot.children[0]
        assert any(top.move in line and f"{top.q:.3f}" in line for line in shown.lines)
        shown.screen.view.panel.step(len(snapshot.children))
        await shown.until(f"▸ {snapshot.children[-1].move}")
        await shown.until("The line after")
        await shown.press("escape")
        await shown.until("Your move")


async def test_the_panel_shows_proofs_and_where_there_is_room_priors(play):
    async with play(Gomoku(), None, size=(100, 24)) as shown:
        child = Child("h8", 9, 1.0, 1.0, 0.1, 1.1, 0.425, Proof("win", 5), ("h8",))
        snapshot = Snapshot("gomoku", "guided", "V + bonus", 0, "h8", (child,), 9, 9, 0.1, 1.0)
        shown.screen.show_search(snapshot, Gomoku())
        for words in ("guided  V + bonus", "win in 3", " P ", "42%"):
            await shown.until(words)
        await shown.pilot.resize_terminal(72, 24)
        shown.screen.show_search(replace(snapshot, formula="V + c · P · √N / (1 + n)"), Gomoku())
        await shown.until("V+c")
        shown.screen.show_search(replace(snapshot, sims=0), Gomoku())
        await shown.until("Proven, with no new simulation")


async def test_a_search_can_be_retuned_hurried_and_taken_back(play):
    async with play(Go(9), ENDLESS) as shown:
        screen = shown.screen
        await shown.press("enter")
        await shown.until("c 1.41")
        await shown.press("C")
        await shown.until(lambda: screen.view.panel.snapshot.c == 2)
        await shown.press("up", "enter")
        await shown.until("It is White's turn")
        await shown.press("g")
        await shown.until("Your move")
        screen.driver.pick("pass")
        await shown.press("u")
        assert len(screen.game.history) == 2 and not screen.driver.thinking
        assert "c=2" in load(screen.session.file.path).root.get("MPWHITE")


async def test_the_settings_change_the_budget_and_the_player(play):
    async with play(TicTacToe(), "uct:sims=50") as shown:
        session = shown.screen.session
        await shown.press("o", "down", "right")
        assert str(session.seats[1]) == "uct:sims=100"
        await shown.press("up", ":")
        await shown.type("random")
        await shown.press("escape")
        await move(shown, "b2")
        assert session.seats[1].name == "random" and len(session.game.history) == 2


async def test_a_hint_finds_the_win_and_plays_nothing(play):
    async with play(TicTacToe().after(["a1", "a2", "b1", "b2"]), "uct:sims=500") as shown:
        await shown.press("i")
        await shown.until("Hint: c1")
        assert len(last_moves(shown)) == 4
        await shown.press("enter")
        await shown.until("X wins")


async def test_the_count_is_shown_corrected_and_played_on_from(play):
    game = Go(5, komi=0.5).after(["C1", "D1", "C2", "D2", "C3", "D3", "C4", "D4", "C5", "D5", "E3", "pass"])
    async with play(game, "uct:sims=500") as shown:
        await move(shown, "pass")
        for words in ("Black wins by 4.5", "Territory", "1 dead"):
            await shown.until(words)
        await shown.click_point("E3")
        await shown.until("Black wins by 10.5")
        await shown.press("g")
        await shown.until("Visits")
        assert shown.screen.session.score is None


async def test_an_open_border_is_shown_and_decides_nothing(play):
    game = Go(9, komi=0.5)
    game.set_up({f"E{row}": 0 for row in range(2, 10)} | {f"F{row}": 1 for row in range(1, 10)})
    async with play(game, None) as shown:
        session = shown.screen.session
        await move(shown, "pass", "pass")
        await shown.until("The border is open at E1; g plays on")
        assert "wins" not in shown.text and "Chinese count" in shown.text
        assert load(session.file.path).result is None and "unfinished" in session.close()[0]
        await shown.press("g")
        await move(shown, "E1", "pass", "pass")
        await shown.until("Black wins by 8.5")


async def test_resigning_asks_first_and_the_next_game_has_its_own_file(play):
    async with play(Go(9)) as shown:
        first = shown.screen.session
        await move(shown, "E5")
        await shown.press("r", "n")
        assert first.in_play
        await shown.press("r", "y")
        await shown.until("White wins by resignation")
        await shown.press("n")
        await move(shown, "C3")
        assert shown.screen.session.file.path != first.file.path and load(first.file.path).result == "W+R"


async def test_one_key_reviews_a_finished_game(play):
    async with play(TicTacToe().after(["a1", "a2", "b1", "b2"])) as shown:
        await move(shown, "c1")
        await shown.press("v")
        await shown.until(lambda: hasattr(shown.screen, "reviewing") and shown.screen.reviewing.review)
        assert shown.screen.reader.record.result == "B+"
        assert shown.screen.opponent == Spec.parse(QUICK) and shown.screen.analysis.spec == Spec()


async def test_running_out_of_time_loses_with_no_key_pressed(play):
    async with play(Go(9).after(["E5", "C3"]), None, TimeControl(0.05)) as shown:
        await shown.until("White wins on time")


async def test_a_program_that_crashes_forfeits_with_the_reason(play):
    command = shlex.join([sys.executable, "-S", "-c", "raise SystemExit('[b]')"])
    async with play(Go(9), f"gtp:{command}", size=(200, 24)) as shown:
        await shown.until("Black wins by forfeit  the program exited")
        assert "saying '[b]'" in shown.text


async def test_a_program_that_cannot_play_this_game_stops_it_with_no_result(play, tmp_path):
    async with play(Go(9), f"gtp:{(tmp_path / 'none').as_posix()}") as shown:
        session = shown.screen.session
        while shown.app.return_code is None:
            await asyncio.sleep(0.01)
    assert (shown.app.return_code, session.ending) == (1, None)
    assert "cannot start" in shown.app.farewell[0]


async def test_pondering_runs_on_the_persons_time_only(play):
    async with play(Go(9), "uct:sims=50,ponder=on,memory=8") as shown:
        thread = shown.screen.driver.threads[1]
        await shown.until(lambda: thread.ready and thread.thinker.busy)
        await move(shown, "E5")
        assert len(last_moves(shown)) == 2 and thread.thinker.busy


async def test_hiding_the_panel_hides_the_marks_and_is_remembered(play):
    async with play(Go(9)) as shown:
        await move(shown, "E5")
        assert shown.screen.view.board.overlay.ranks
        await shown.press("a")
        assert not shown.screen.view.board.overlay.ranks
    async with play(Go(9)) as shown:
        assert "Visits" not in shown.text and "chances" not in shown.text


async def test_the_keys_of_the_glass_box_are_on_show_with_the_panel(play):
    async with play(Go(9).after(["E5", "C3"]), None) as shown:
        await shown.until("t stepper  e tree  w why not  m heat")
        await shown.pilot.resize_terminal(130, 38)
        await shown.until(lambda: shown.screen.view.board.size.width > 60)
        await shown.until(lambda: shown.lines[-2].find("White") == shown.screen.view.board.region.x)
        await shown.press("a")
        await shown.until(lambda: "stepper" not in shown.text)


async def test_z_always_changes_the_stones_and_is_remembered(play):
    game = Go(9).after(["E5"])
    async with play(game.copy(), None, size=(130, 38)) as shown:
        await shown.until("▂▅▆▅▂")
        await shown.press("z")
        await shown.until(lambda: "▂▅▆▅▂" not in shown.text)
    for words in ("[(●)]", "▗▆▆▖"):
        async with play(game.copy(), None) as shown:
            await shown.until(words)
            await shown.press("z")


async def test_white_is_hollow_where_the_terminal_would_darken_it(play, monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    async with play(Go(9).after(["A1", "B1"]), None) as shown:
        await shown.until("(○)")


async def test_a_level_shows_a_budget_that_overrides_its_own(play):
    async with play(TicTacToe(), "level:2") as shown:
        await shown.until("Level 2")
        await shown.press("B")
        await shown.until("Level 2, 20 sims")


async def test_a_full_disk_is_announced_with_the_move(play, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with play(Go(9), None) as shown:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await move(shown, "E5")
            await shown.until("NOT SAVED  s saves elsewhere No space left")
        await move(shown, "C3")
        await shown.until(lambda: "NOT SAVED" not in shown.text)


async def test_saving_over_another_file_asks_first(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.sgf").write_text("precious")
    async with play(Go(9), None) as shown:
        await move(shown, "E5")
        for answer, kept in (("n", True), ("y", False)):
            await shown.press("s")
            await shown.type("a")
            await shown.until("a.sgf exists")
            await shown.press(answer)
            assert ((tmp_path / "a.sgf").read_text() == "precious") is kept


async def test_a_saved_name_ends_in_sgf_and_a_bad_one_is_asked_again(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with play(Go(9).after(["E5"]), None) as shown:
        await shown.press("s")
        await shown.type(" ")
        await shown.until("Give a file name")
        await shown.type("v.2")
        assert shown.screen.session.file.path == tmp_path / "v.2.sgf"


async def test_ascii_is_ascii_on_every_page(play):
    async with play(Go(9), ascii=True) as shown:
        await move(shown, "E5")
        for keys in ((), ("]",), ("?",), ("escape", "o"), ("escape", ":")):
            await shown.press(*keys)
            assert shown.text.isascii(), shown.text


async def test_no_color_leaves_the_terminals_own_colours(play, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with play(Go(9).after(["A1", "B1"]), None) as shown:
        styles = [part.style for strip in shown.screen._compositor.render_strips() for part in strip]
        assert all(style.color.is_default and style.bgcolor.is_default for style in filter(None, styles))
        assert "●" in shown.lines[19] and "○" in shown.lines[19]


async def test_a_board_too_large_scrolls_with_the_cursor(play):
    async with play(Go(25), None, size=(30, 12)) as shown:
        shown.screen.view.board.place_cursor((24, 24))
        await shown.until("[·]")
        await shown.click_point("Y2")
        assert last_moves(shown) == ["Y2"]


@pytest.mark.parametrize(("seed", "game"), [(0, Go(3)), (1, Othello())])
async def test_random_keys_clicks_and_sizes_lose_nothing(play, seed, game):
    chance = random.Random(seed)
    keys = ["enter"] * 3 + ["escape"] * 2 + ["up", "down", "left", "right", "space", *"puigynraz][cBo?:-"]
    async with play(game) as shown:
        session = lambda: shown.app.screen_stack[1].session  # noqa: E731
        for _ in range(70):
            width, height = shown.app.size
            if chance.random() < 0.1:
                await shown.pilot.resize_terminal(
                    chance.choice((1, 9, 47, 80, 130)), chance.choice((1, 4, 24, 40))
                )
            elif chance.random() < 0.15:
                await shown.pilot.click(
                    offset=(chance.randrange(width), chance.randrange(max(1, height - 1)))
                )
            else:
                await shown.press(chance.choice(keys))
            if session().file.path:
                assert final_game(load(session().file.path)).history == session().game.history
        assert shown.app.is_running


async def test_two_people_get_a_graph_of_only_what_was_measured(play):
    async with play(TicTacToe(), white=None) as shown:
        await move(shown, "a1", "b1", "a2", "b2", "a3")
        assert "chances" not in shown.text
        shown.screen.session.chances[2] = 0.75  # as a hint does
        shown.screen.redraw()
        await shown.until("X's chances 100%")
        lowest = shown.lines[shown.screen.graphs[0].region.bottom - 1][shown.screen.graphs[0].region.x :]
        assert lowest.rstrip() == "    ██    ██"


async def test_a_hint_and_the_graph_give_the_lead(play):
    async with play(Go(9), white=None) as shown:
        screen, session = shown.screen, shown.screen.session
        session.chances[0], session.leads[0] = 1.0, 19.9
        session.play("A1")
        child = Child("E5", 1, 0.0, None, None, None, None, None, ("E5",), lead=-3.5)
        snapshot = Snapshot("go", "puct", "", WHITE, "E5", (child,), 1, 1, 0.0, 1.0)
        session.note(snapshot)
        screen.show_hint(snapshot, session.game)
        await shown.until("Hint: E5 (0% for White, B+3.5)")
        title, top, *_ = (line.plain for line in screen.graphs[0].draw(40, 4))
        assert title.split() == ["Black", "100%", "B+3.5", "±20", "points"]
        assert top.rstrip() == "██"
        screen.graphs[0].show([1.0, 1.0], leads=[41, 54.9])
        title, top, middle, _ = (line.plain for line in screen.graphs[0].draw(40, 4))
        assert title.endswith("B+40 to B+55") and top.rstrip() == middle.rstrip() == "  ██"


async def test_keys_typed_ahead_reach_the_right_screen_in_order(play):
    async with play(Go(9), None) as shown:
        keys = "colon e 6 enter colon f 6 enter u colon g 6 enter up enter t space escape p"
        for key in keys.split():
            shown.app.post_message(Key(key, key if len(key) == 1 else None))
        await shown.until(lambda: len(shown.app.screen_stack[1].game.history) == 4)
        assert last_moves(shown) == ["E6", "G6", "G7", "pass"]


async def test_a_views_keys_outlast_the_terminal_losing_the_focus(play):
    async with play(TicTacToe(), None) as shown:
        await shown.press("t")
        shown.app.post_message(AppBlur())
        await shown.laid_out()
        assert "Space step" in shown.lines[-1]
