"""How quickly the explorer answers on a tree of a million nodes, from a key to the finished drawing.

python benchmarks/explorer.py
"""

import asyncio
import statistics
import time

from mctsplay.ai.players.engine import Engine
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.teaching.export import as_dot
from mctsplay.ai.teaching.lab import Lab
from mctsplay.games import Othello
from mctsplay.tui.app import MctsplayApp
from mctsplay.tui.glass.screen import GlassScreen

KEYS = (["down", "up", "right"] * 8 + ["left"] * 8) * 3


def report(what: str, wall: float, cpu: float) -> None:
    print(f"{what:<22}{1000 * wall:7.1f} ms{1000 * cpu:7.1f} ms of CPU")


def now() -> tuple[float, float]:
    return time.perf_counter(), time.process_time()


def since(start: tuple[float, float]) -> tuple[float, float]:
    return time.perf_counter() - start[0], time.process_time() - start[1]


async def main() -> None:
    game, engine = Othello(), Engine(Spec.parse("uct:sims=3500000,seed=1"))
    print(f"{engine.analyze(game).nodes:,} nodes")
    lab, start = Lab(game, engines=[engine]), now()
    lab.open()
    report("copy the engine's tree", *since(start))
    app, times = MctsplayApp(lambda: GlassScreen("e", lab), colors=256), []
    async with app.run_test(size=(80, 24)) as pilot:
        screen = app.screen
        assert isinstance(screen, GlassScreen)
        while screen.view.state is None:
            await pilot.pause()
        for key in KEYS:
            start = now()
            app.simulate_key(key)
            await pilot.pause(0)
            while screen.jobs.busy:
                await asyncio.sleep(0.001)
            await pilot.pause(0)
            times.append(since(start))
    report("median key", *map(statistics.median, zip(*times, strict=True)))
    report("slowest key", *map(max, zip(*times, strict=True)))
    start = now()
    as_dot(lab)
    report("export as DOT", *since(start))


if __name__ == "__main__":
    asyncio.run(main())
