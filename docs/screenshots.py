"""Makes the pictures in docs/images by playing real games on the real screens.

python docs/screenshots.py
"""

import asyncio
import itertools
import os
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from picture import save_png
from textual.pilot import Pilot

from mctsplay.ai.players.spec import Spec
from mctsplay.games import Go, Gomoku, Othello
from mctsplay.tui.app import MctsplayApp
from mctsplay.tui.play.screens import PlayScreen, WatchScreen
from mctsplay.tui.session.session import Phase, Session
from mctsplay.tui.start_screen import StartScreen

IMAGES = Path(__file__).parent / "images"
SEED = 4

Script = Callable[[Any, Pilot], Awaitable[None]]


async def until(condition: Callable[[], object]) -> None:
    while not condition():
        await asyncio.sleep(0.02)


def follow_hints(turns: int, to_a_search: bool = True) -> Script:
    """Play the hinted moves, and stop after so many, or then at a reply that is still in doubt."""

    def in_doubt(screen: PlayScreen) -> bool:
        snapshot = screen.view.snapshot if screen.driver.thinking else None
        if not snapshot or len(snapshot.children) < 3:
            return False
        return 0.5 < snapshot.progress < 0.9 and snapshot.children[2].visits > snapshot.children[0].visits / 8

    async def script(screen: PlayScreen, pilot: Pilot) -> None:
        for turn in itertools.count(1):
            await until(
                lambda: screen.session.phase is not Phase.ENGINE or (screen.shell.pace and in_doubt(screen))
            )
            if screen.session.phase is not Phase.PERSON or (turn > turns and not to_a_search):
                return
            screen.shell.pace = 0
            await pilot.press("i")
            await until(lambda: screen.message.startswith("Hint"))
            screen.shell.pace = 3 if turn >= turns else 0
            await pilot.press("enter")
            await until(lambda: not screen.message)
            screen.view.board.move_cursor(1, -2)

    return script


def watch_until(moves: int) -> Script:
    async def script(screen: WatchScreen, pilot: Pilot) -> None:
        await until(lambda: len(screen.game.history) >= moves or screen.session.phase is Phase.OVER)

    return script


async def take(name: str, first: Callable[[], Any], size: tuple[int, int], script: Script | None) -> None:
    app = MctsplayApp(first, pace=0, colors=256)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        if script:
            await script(app.screen, pilot)
        await pilot.pause(0.05)
        save_png(app, IMAGES / f"{name}.png")


async def main() -> None:
    engine, stubborn = Spec.parse("guided"), Spec.parse("guided:resign=off")
    against, both = (None, engine), (stubborn, stubborn)
    await take("go", lambda: PlayScreen(Session.new(Go(9), against, SEED)), (114, 34), follow_hints(8))
    await take(
        "othello",
        lambda: PlayScreen(Session.new(Othello(), against, SEED)),
        (80, 24),
        follow_hints(10, False),
    )
    await take("count", lambda: WatchScreen(Session.new(Go(9), both, SEED), 1, 0), (80, 24), watch_until(999))
    await take(
        "watch", lambda: WatchScreen(Session.new(Gomoku(), both, SEED), 1, 0), (120, 36), watch_until(18)
    )
    await take("start", StartScreen, (80, 24), None)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as home:
        os.environ["MCTSPLAY_HOME"] = home
        asyncio.run(main())
