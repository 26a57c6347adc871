import pytest

from mctsplay.ai.players.spec import Spec
from mctsplay.games import Go, TicTacToe
from mctsplay.tui.play.screens import WatchScreen
from mctsplay.tui.session.saved import saved_games
from mctsplay.tui.session.session import Phase, Session


@pytest.fixture
def watch(terminal):
    def opened(game, black, white, games=1, delay=0, seed=1, **options):
        session = Session.new(game, (Spec.parse(black), Spec.parse(white)), seed)
        return terminal(lambda: WatchScreen(session, games, delay), **options)

    return opened


async def test_a_series_changes_colours_and_keeps_the_score(watch):
    async with watch(TicTacToe(), "uct", "random", games=3) as shown:
        await shown.until(lambda: sum(shown.screen.driver.series.points) == 3)
        await shown.until("game 3 of 3")
    records = [saved.record for saved in saved_games()]
    assert sorted(record.black for record in records) == ["random", "uct", "uct"]
    rewards = [({"B+": 1, "0": 0.5}.get(record.result[:2], 0), record.black) for record in records]
    points = sum(reward if black == "uct" else 1 - reward for reward, black in rewards)
    assert shown.app.farewell[-1] == f"Score: uct {points:g}–{3 - points:g} random"


async def test_pause_step_and_a_panel_for_each_side(watch):
    async with watch(Go(9), "uct:sims=40,c=0.5", "uct:sims=70,c=2", delay=60) as shown:
        screen = shown.screen
        await shown.until(lambda: len(screen.game.history) == 1)
        await shown.press("space")
        await shown.until("Paused")
        await shown.press(".")
        await shown.until(lambda: len(screen.game.history) == 2 and screen.driver.paused)
        for words in ("40 sims", "c 0.5", "Black: uct", "70 sims", "c 2", "White: uct"):
            await shown.until(words)
        await shown.press("plus", "u")
        assert screen.driver.delay == 30 and len(screen.game.history) == 1 and not screen.driver.thinking


async def test_a_seed_repeats_a_game_at_any_pace(watch):
    async def game(**options):
        async with watch(TicTacToe(), "uct:sims=30", "uct:sims=30", **options) as shown:
            await shown.until(lambda: shown.screen.session.phase is Phase.OVER)
            return shown.screen.game.history

    assert await game(seed=7) == await game(seed=7, pace=0.06) != await game(seed=8)


async def test_each_engine_has_its_own_graph(watch):
    async with watch(TicTacToe(), "uct:sims=30", "uct:sims=30") as shown:
        await shown.until(lambda: shown.screen.session.phase is Phase.OVER)
        chances = shown.screen.session.chances
        for color, graph in enumerate(shown.screen.graphs):
            assert graph.values == [*chances[color:-1:2], chances[-1]]
        assert shown.text.count(" gives X ") == 2
