"""The glass box and the lessons, as a person drives them."""

import dataclasses
import re

import pytest
from click.testing import CliRunner

from mctsplay.ai import BrokenGame, new_search
from mctsplay.ai.mcts.uct import BACK_UP, EXPAND, SIMULATE
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.teaching.lab import Lab
from mctsplay.ai.teaching.nim import Nim
from mctsplay.ai.teaching.stepper import Count, Hop, Moment
from mctsplay.ai.teaching.syllabus import TOPICS
from mctsplay.cli.main import main
from mctsplay.games import Go, TicTacToe, UserError
from mctsplay.sgf import Document, final_game, read
from mctsplay.tui.glass import open_stepper
from mctsplay.tui.glass.narration import narrate
from mctsplay.tui.glass.screen import GlassScreen
from mctsplay.tui.lessons import ContentsScreen, lesson_screen
from mctsplay.tui.look import Look
from mctsplay.tui.play.screens import PlayScreen, WatchScreen
from mctsplay.tui.replay import ReplayScreen
from mctsplay.tui.session.session import Phase, Session
from mctsplay.tui.start_screen import StartScreen

QUICK = Spec.parse("uct:sims=300,seed=1,memory=16")


@pytest.fixture
def view(terminal):
    def opened(key, game, sims=0, engine="uct", **options):
        lab = Lab(game, Spec.parse(f"{engine}:seed=1,memory=16"), sims=sims)
        return terminal(lambda: GlassScreen(key, lab), **options)

    return opened


def is_idle(screen):
    view = getattr(screen, "view", None)
    return not (hasattr(screen, "jobs") and screen.jobs.busy) and getattr(view, "state", True) is not None


async def press(shown, keys=""):
    """Each key, after the work of the one before is done."""
    for key in [None, *keys.split()]:
        await shown.press(*[key] * bool(key))
        await shown.until(lambda: is_idle(shown.screen))
        await shown.pilot.pause(0)
    return " ".join(shown.text.split())


async def test_the_four_phases_are_told_with_the_real_numbers(view):
    async with view("t", TicTacToe(), 50) as shown:
        text = await press(shown, "space")
        hop = shown.screen.lab.moment.path[0]
        wins, visits = hop.before
        assert "[Select]" in text and f"{hop.move} {wins:g}/{visits} + 1.41·√(ln 50 / {visits})" in text
        assert hop.options[1].move in text and "draw" in text
        assert " new " in await press(shown, "space")
        assert "Both sides play on at random" in await press(shown, "space")
        assert shown.screen.view.stage.game.is_over()
        text = await press(shown, "space")
        assert "50 → 51 visits" in text and f"{wins:g}/{visits} →" in text
        assert "[Expand]" in await press(shown, "left left")
        assert "[Select]" in await press(shown, "space space space") and shown.screen.lab.visits == 51


@pytest.mark.parametrize("game", [TicTacToe(), Go(19)], ids=["notes below", "notes aside"])
async def test_both_formulas_fit_when_the_counts_are_long(view, game):
    async with view("t", game, 12_000 if game.width == 3 else 800, ascii=True) as shown:
        text = await press(shown, "space")
        for option in shown.screen.lab.moment.path[0].options[:2]:
            assert re.search(rf"{option.move} \S+ ?\+ ?1\.41\*sqrt", text)
        assert len(re.findall(r"= \d\.\d+", text)) >= 2


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"phase": SIMULATE, "reward": 0.3}, "An evaluation judges the position: 0.30 for Black"),
        ({"phase": SIMULATE, "reward": 0.0, "proven": True}, "certain: White wins"),
        ({"phase": BACK_UP, "reward": 0.3}, "0.30 to Black's moves and 0.70"),
        ({"phase": EXPAND, "path": (Hop("d3", 0, (), 9, Count(1, 2)),)}, "Nothing is added"),
    ],
)
def test_what_only_a_guided_search_does_is_told_too(changes, words):
    moment = dataclasses.replace(Moment(0, 10, 9, "Q", 1.0, True), **changes)
    assert words in narrate(Look(), moment, ("Black", "White"), 0, 100)[0].plain


@pytest.mark.parametrize(
    ("share", "words"), [(0, "stands in for a playout"), (0.5, "Mixed, the reward is 0.5 ×")]
)
async def test_the_stepper_shows_a_networks_value_in_place_of_the_playout(terminal, share, words):
    lab = Lab(Go(7), Spec.parse(f"puct:seed=1,memory=16,lambda={share}"), sims=20)
    async with terminal(lambda: GlassScreen("t", lab)) as shown:
        text = await press(shown, "space space space")
        assert f"The network judges the position: {lab.moment.appraisal.value:.2f} for Black" in text
        assert words in text
        assert "Policy Visits" in await press(shown, "m m")
        assert "uct" in await press(shown, "g") and lab.spec.name == "uct"


async def test_keys_pressed_in_a_rush_all_count(view):
    async with view("t", TicTacToe()) as shown:
        for key in [*["space"] * 10, "1", "2"]:
            shown.app.simulate_key(key)
        await shown.until("112 sims")
        plain = new_search(TicTacToe(), engine="uct", seed=1, memory=16)
        plain.run(112)
        assert shown.screen.lab.snapshot().children == plain.snapshot().children


async def test_the_playout_runs_on_the_board_and_auto_steps_on(view):
    async with view("t", TicTacToe().after(["a1", "b1", "c1", "b2", "b3", "a2"]), pace=1) as shown:
        await press(shown, "space space space")
        await shown.until(lambda: shown.screen.view.stage.game.is_over())
        await press(shown, "a")
        await shown.until("[Back up]")


async def test_escape_does_not_wait_for_a_long_run(terminal):
    async with terminal(ContentsScreen) as shown:
        await shown.app.push_screen(screen := GlassScreen("t", Lab(Nim(200))))
        await shown.press("5", "5")
        await shown.until(lambda: screen.view.state and screen.view.state.root.sims)
        await shown.press("escape")
        await shown.until("Learn Monte Carlo")
        await shown.until(lambda: not screen.lab.lock.locked())
        assert screen.lab.visits < 100_000


@pytest.mark.parametrize(
    ("game", "engine", "options"),
    [
        (Go(19), "uct", {"ascii": True, "colors": 0}),
        (Go(5), "guided", {"size": (150, 45), "colors": 16}),
        (TicTacToe(), "guided", {"size": (30, 9)}),
        (TicTacToe().after(["a1", "a2", "b1", "b2", "c1"]), "uct", {}),
    ],
    ids=["19x19 in ASCII", "large", "tiny", "game over"],
)
async def test_every_view_draws(view, game, engine, options):
    async with view("t", game, 400, engine, **options) as shown:
        for keys in (
            "space down space space space",
            "e down right v left",
            "o space plus",
            "m m m m",
            "w up enter tab",
        ):
            await press(shown, keys)
            assert keys[0].replace("s", "t") == shown.screen.tab and shown.screen.view.state is not None
            if options.get("ascii"):
                assert shown.text.isascii()
                assert {"1", "19"} <= {line[:4].strip() for line in shown.lines}


async def test_the_explorer_walks_in_and_out_and_exports(view, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with view("e", TicTacToe(), 3000) as shown:
        await press(shown)
        second = shown.screen.lab.snapshot().children[1]
        text = await press(shown, "down right right")
        assert f"Start › {second.pv[0]} › {second.pv[1]}" in text
        assert [turn.move for turn in shown.screen.view.stage.game.history] == list(second.pv[:2])
        await press(shown, "left left")
        assert shown.screen.view.chosen == second
        for name in ("tree.dot", "tree-2.dot"):  # never over a file that is there
            await press(shown, "x enter")
            await shown.until(f"Saved {name}")
            assert (tmp_path / name).read_text("utf-8").startswith("digraph")
        for name, answer in (
            ("t.sgf", "Saved t.sgf"),
            ("no/t.sgf", "Cannot write"),
            ("t.png", "End the name"),
        ):
            await press(shown, "x")
            shown.screen.query_one("Input").value = name
            await press(shown, "enter")
            await shown.until(answer)
        assert final_game(read(tmp_path / "t.sgf").record(1)).history


async def test_the_explorer_follows_clicks(view):
    async with view("e", TicTacToe(), 500) as shown:
        await press(shown)
        third = shown.screen.view.state.here.children[2].move
        await shown.pilot.click("#side", offset=(5, 3))
        assert f"Start › {third} O to move" in await press(shown)
        await shown.pilot.click("#side", offset=(5, 1))
        assert "Start X to move" in await press(shown)
        await shown.pilot.click(shown.screen.view.stage, offset=shown.screen.view.stage.offset_of((0, 0)))
        await shown.until("Start › a3")


async def test_changing_c_changes_the_next_choice(view):
    async with view("o", TicTacToe(), 500) as shown:
        text = await press(shown, "minus " * 9)
        assert "c 0 " in text and "exploiting" in text and "Share of the visits" in text
        text = await press(shown, "plus " * 13)
        assert "c 10 " in text and "exploring" in text and "500 sims" in text


async def test_a_python_game_steps_and_its_text_stays_text(view):
    class Loud(Nim):
        def __deepcopy__(self, memo):
            return Loud(self.stones, self.to_move)

        def __str__(self):
            return f"[/b]\x1b[31m{self.stones} left"

    async with view("t", Loud(9), 30) as shown:
        text = await press(shown, "m w space space")
        assert "[Expand]" in text and "[/b][31m" in text and "Heat" not in text


def test_open_stepper_explains_what_is_wrong():
    with pytest.raises(BrokenGame, match="to_move"):
        open_stepper(object())
    with pytest.raises(UserError, match="needs a terminal"):
        open_stepper(Nim())


async def test_in_play_the_explorer_shows_the_engines_tree_and_why_not_asks_about_my_last_move(terminal):
    session = Session.new(TicTacToe(), (None, QUICK), 1, None)
    async with terminal(lambda: PlayScreen(session)) as shown:
        play = shown.screen
        await shown.press("enter")
        await shown.until(lambda: len(play.game.history) == 2 and session.phase is Phase.PERSON)
        await press(shown, "e")
        assert shown.screen.view.state.here.children == play.view.panel.snapshot.children
        assert "uct · c 1.41 · 0 sims" in await press(shown, "escape t")
        await press(shown, "escape w")
        await shown.until("Why not b2?  X's move 1")
        assert shown.screen.lab.spec.name == "uct"
        await press(shown, "escape")
        assert shown.screen is play and not play.driver.paused and len(play.game.history) == 2


async def test_a_watched_game_stands_still_under_the_glass(terminal):
    session = Session.new(Go(7), (QUICK, QUICK), 1, None)
    async with terminal(lambda: WatchScreen(session, delay=0)) as shown:
        watch = shown.screen
        await shown.until(lambda: watch.game.history)
        await press(shown, "m")
        assert watch.driver.paused
        moves = len(watch.game.history)
        await press(shown, "escape")
        await shown.until(lambda: len(watch.game.history) > moves + 1)


async def test_the_glass_opens_from_a_replay(terminal, tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("(;GM[4]SZ[3];B[bb];W[aa])")
    async with terminal(lambda: ReplayScreen(Document(read(path), path), engine=QUICK)) as shown:
        replay = shown.screen
        await press(shown, "end space")
        await shown.until(lambda: replay.view.snapshot)
        assert "X to move" in await press(shown, "e")
        assert len(shown.screen.view.state.here.children) == 7
        await press(shown, "escape")
        assert shown.screen is replay


# For each lesson: the keys of its thing to try, and words that should follow.
TRIES = {
    "sampling": ("space 3", "The error shrinks"),
    "bandits": ("1 2 3 " + "u " * 17, "0.70 best"),
    "regret": ("space", "UCB1 is behind"),
    "minimax": ("space", "for certain"),
    "flat": ("5", "surer of the wrong answer"),
    "phases": ("space space 2 x space", "[Select]"),
    "uct": ("space plus 3", "Next it will try"),
    "c": ("minus", "too small"),
    "guidance": ("x x x 2 m", "In 10 games"),
    "networks": ("x r 2", "After 100 simulations, the search"),
}


@pytest.mark.parametrize("index", range(len(TOPICS)), ids=[topic.name for topic in TOPICS])
async def test_each_lesson_has_a_thing_to_try_and_fits_in_ascii(terminal, index):
    keys, words = TRIES[TOPICS[index].name]
    async with terminal(lambda: lesson_screen(index), ascii=True, colors=0) as shown:
        text = await press(shown, keys)
        assert words in text, shown.text
        assert shown.text.isascii(), shown.text


async def test_the_lessons_open_from_the_start_screen_and_lead_on_to_each_other(terminal):
    async with terminal(StartScreen) as shown:
        assert "Flat Monte Carlo" in await press(shown, "pagedown enter")
        assert f"Lesson 2 of {len(TOPICS)}" in await press(shown, "enter n n b")
        assert "Learn Monte Carlo" in await press(shown, "escape 0 n")
        assert "New game" in await press(shown, "escape")


@pytest.mark.parametrize(
    ("lesson", "code", "words"), [("zebra", 2, "sampling"), ("6", 1, "needs a terminal")]
)
def test_the_command_explains_itself(lesson, code, words):
    result = CliRunner().invoke(main, ["learn", lesson])
    assert result.exit_code == code and words in result.output
