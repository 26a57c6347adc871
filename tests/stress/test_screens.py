"""Random keys, clicks and resizes, from each screen and into whichever others they lead to."""

import asyncio
import random

import pytest
from textual import events
from textual.geometry import Size

from mctsplay.ai.players.spec import Spec
from mctsplay.ai.teaching.lab import Lab
from mctsplay.ai.teaching.syllabus import TOPICS
from mctsplay.games import GAMES, create
from mctsplay.sgf import Document, Record, read, write_atomic
from mctsplay.tui.glass.screen import TABS, GlassScreen
from mctsplay.tui.lessons import lesson_screen
from mctsplay.tui.play.screens import PlayScreen, WatchScreen
from mctsplay.tui.replay import ReplayScreen
from mctsplay.tui.session.session import Session
from mctsplay.tui.start_screen import StartScreen

TYPED = [*"abcde12350.:/[é ", "enter", "enter", "backspace", "escape", "up", "down", "left", "right", "tab"]
SIZES = [*[(80, 24), (60, 18), (40, 12), (20, 6)] * 5, (1, 1), (120, 40), (200, 60)]  # a large one is slow
EVENTS_A_START = 400


def some_game(chance, moves=0):
    game = create(chance.choice(list(GAMES)))
    for _ in range(moves):
        game.play(chance.choice(game.sensible_moves()))
    return game


def some_spec(chance):
    engine = chance.choice(["uct", "guided", "puct"])
    return Spec.parse(f"{engine}:memory=16,threads=1,{chance.choice(['sims=50', 'sims=50', 'time=0.3'])}")


def replay(chance, folder):
    write_atomic(path := folder / "game.sgf", Record.from_game(some_game(chance, 4)).text())
    return ReplayScreen(Document(read(path), path), engine=some_spec(chance))


SCREENS = {
    "start": lambda chance, _: StartScreen(),
    "play": lambda chance, _: PlayScreen(Session.new(some_game(chance), (None, some_spec(chance)), 1)),
    "watch": lambda chance, _: WatchScreen(
        Session.new(some_game(chance), (some_spec(chance), some_spec(chance)), 1), 5, 0
    ),
    "replay": replay,
    "glass": lambda chance, _: GlassScreen(
        chance.choice(list(TABS)), Lab(some_game(chance, 2), some_spec(chance))
    ),
    "lesson": lambda chance, _: lesson_screen(chance.randrange(len(TOPICS))),
}


async def do_something(shown, chance):
    app, luck = shown.app, chance.random()
    if luck < 0.01:
        size = Size(*chance.choice(SIZES))
        app._driver._size = size
        app.post_message(events.Resize(size, size))
    elif luck < 0.17:
        x, y = chance.randrange(app.size.width), chance.randrange(app.size.height)
        kinds = chance.choice(
            [(events.MouseDown, events.MouseUp), (events.MouseMove,), (events.MouseScrollDown,)]
        )
        for kind in kinds:
            app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
    else:
        bound = [key for key, active in app.active_bindings.items() if "quit" not in active.binding.action]
        key = chance.choice(bound if bound and luck < 0.8 else TYPED)
        app.post_message(events.Key("space" if key == " " else key, key if len(key) == 1 else None))
    await app.typed.join()
    await asyncio.sleep(0)


@pytest.mark.parametrize("name", SCREENS)
async def test_nothing_crashes_or_hangs(terminal, amount, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    left, seed = amount(60, 17_000), 0
    while left:
        chance, seed = random.Random(f"{name} {seed}"), seed + 1
        options = {"ascii": chance.random() < 0.3, "pace": chance.choice([0, 0.2])}
        async with terminal(lambda chance=chance: SCREENS[name](chance, tmp_path), **options) as shown:
            for _ in range(min(left, EVENTS_A_START)):
                left -= 1
                event = asyncio.ensure_future(do_something(shown, chance))
                for _ in range(600):
                    if (
                        (await asyncio.wait([event], timeout=0.1))[0]
                        or shown.app._exit
                        or shown.app._exception
                    ):
                        break
                if shown.app._exit or shown.app._exception:  # leaving the `with` raises what crashed it
                    event.cancel()
                    break
                assert event.done(), f"it hung, on seed {seed - 1}"
                event.result()
