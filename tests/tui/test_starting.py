from mctsplay.ai.players.spec import Spec
from mctsplay.ai.teaching.syllabus import TOPICS
from mctsplay.games import Go, TicTacToe
from mctsplay.tui.play.screens import PlayScreen
from mctsplay.tui.replay import ReplayScreen
from mctsplay.tui.session.session import Session
from mctsplay.tui.start_screen import StartScreen


async def choose(shown, label):
    while getattr(shown.screen.menu.chosen, "label", None) != label:
        await shown.press("down")


async def choose_saved(shown):
    await shown.press("pagedown", "pagedown")


async def test_a_game_is_set_up_started_and_remembered(terminal):
    async with terminal(StartScreen) as shown:
        await shown.press("down", "right")
        await choose(shown, "Komi")
        await shown.press("5")
        await shown.type(".5")
        await choose(shown, "You play")
        await shown.press("right", "right", "right", "enter", "enter")
        await shown.until("Go 13×13 · komi 5.5 · move 1")
        await shown.press("escape")
        await shown.until("Saved games")
    async with terminal(StartScreen) as shown:
        assert shown.screen.plan.new_game().options == Go(13, 5.5).options


async def test_a_wrong_value_says_what_is_allowed(terminal):
    async with terminal(StartScreen) as shown:
        await shown.press("down", "9")
        await shown.type("9")
        await shown.until("size for Go must be 2 to 25, not 99")


async def test_a_saved_game_asks_again_for_a_program(terminal):
    Session.new(Go(9).after(["E5", "C3"]), (None, Spec.parse("gtp:[/b]engine"))).save()
    async with terminal(StartScreen) as shown:
        await choose_saved(shown)
        await shown.until("You against gtp:[/b]engine")
        await shown.press("enter")
        await shown.until("the file says gtp:[/b]engine")
        await shown.type("random")
        await shown.until(lambda: isinstance(shown.screen, PlayScreen))
        assert len(shown.screen.game.history) == 2 and shown.screen.session.seats[1].name == "random"


async def test_a_finished_game_opens_in_replay(terminal):
    Session.new(TicTacToe().after(["b2"]), (None, None)).give_up()
    async with terminal(StartScreen) as shown:
        await choose_saved(shown)
        await shown.press("enter")
        assert isinstance(shown.screen, ReplayScreen)


async def test_an_unreadable_saved_game_says_why(terminal, home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "a.sgf").write_text("(;SZ[99])")
    async with terminal(StartScreen, size=(200, 24)) as shown:
        await choose_saved(shown)
        await shown.press("enter")
        await shown.until("99")
        assert isinstance(shown.screen, StartScreen)


async def test_the_lessons_are_counted_and_opened(terminal):
    async with terminal(StartScreen) as shown:
        await shown.press("pagedown", "pagedown")
        await shown.until(f"in {len(TOPICS)} short interactive lessons")
        await shown.press("enter")
        await shown.until(TOPICS[-1].question)
