"""Records docs/images/stepper.gif by pressing keys on the real stepper.

python docs/record_stepper.py
"""

import asyncio
import io
import os
import tempfile
from pathlib import Path

import resvg_py
from picture import svg_of
from PIL import Image

from mctsplay.ai.players.spec import Spec
from mctsplay.ai.teaching.lab import Lab
from mctsplay.games import TicTacToe
from mctsplay.tui.app import MctsplayApp
from mctsplay.tui.glass.screen import GlassScreen

TARGET = Path(__file__).parent / "images" / "stepper.gif"
# Each key, and the seconds for which what it shows stays.
SCRIPT = [
    *[("space", 4.5), ("space", 2.2), ("space", 2.5), ("space", 4.0)],
    *[("space", 2.5), ("space", 1.2), ("space", 1.2), ("space", 2.0)],
    *[("2", 1.0), ("2", 1.0), ("3", 1.0), ("3", 4.0)],
]
MOVE_SECONDS = 0.35


async def record() -> list[tuple[str, float]]:
    lab = Lab(TicTacToe().after(["b1", "a3"]), Spec.parse("uct:seed=3"), sims=40)
    app, frames = MctsplayApp(lambda: GlassScreen("t", lab), pace=0, colors=256), []
    async with app.run_test(size=(80, 24)) as pilot:
        screen = app.screen
        assert isinstance(screen, GlassScreen)
        for key, seconds in SCRIPT:
            await pilot.press(key)
            while screen.jobs.busy:
                await asyncio.sleep(0.01)
            # The screen's own timer would make the frames depend on the machine's speed.
            for moves in range(1, screen.view.playout_length):
                screen.view.show_playout(moves)
                await pilot.pause()
                frames.append((svg_of(app), MOVE_SECONDS))
            screen.view.show_playout(None)
            await pilot.pause()
            frames.append((svg_of(app), seconds))
    return frames


def save_gif(frames: list[tuple[str, float]]) -> None:
    pngs = (bytes(resvg_py.svg_to_bytes(svg_string=svg, background="#1c1c1c")) for svg, _ in frames)
    images = [Image.open(io.BytesIO(png)).convert("RGB") for png in pngs]
    # With one palette for all, a frame need hold only what changed.
    strip = Image.new("RGB", (images[0].width, images[0].height * len(images)))
    for index, image in enumerate(images):
        strip.paste(image, (0, index * image.height))
    palette = strip.quantize(64, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    TARGET.parent.mkdir(exist_ok=True)
    durations = [round(1000 * seconds) for _, seconds in frames]
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MCTSPLAY_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        save_gif(asyncio.run(record()))
    print(f"{TARGET}: {TARGET.stat().st_size // 1024} KiB")
