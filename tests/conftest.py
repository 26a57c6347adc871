import asyncio
import contextlib
import gzip
import math
import os
import shlex
import shutil

import numpy as np
import pytest
from textual.events import Key
from textual.keys import _character_to_key

from mctsplay.games.native.cache import cache_root
from mctsplay.tui.app import MctsplayApp

PATIENCE = int(os.environ.get("MCTSPLAY_TEST_PATIENCE", 120))  # seconds before a wait fails


class Terminal:
    """A running screen, as a person sees and drives it."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def screen(self):
        return self.app.screen

    @property
    def lines(self):
        return [strip.text for strip in self.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def press(self, *keys):
        """Quicker than the pilot's own, which waits for the processor to go idle."""
        for key in keys:
            character = key if len(key) == 1 else None
            self.app.post_message(Key(_character_to_key(key) if character else key, character))
            await self.settled()

    async def settled(self):
        await self.pilot.pause(0)
        done = asyncio.ensure_future(self.app.typed.join())
        while not done.done() and self.app.is_running and not self.app._exit:
            await asyncio.wait([done], timeout=0.05)
        done.cancel()
        await self.laid_out()

    async def laid_out(self):
        """New content can resize a widget, whose neighbours then redraw: each is a round of messages."""
        for _ in range(3):
            if self.app.is_running and not self.app._exit:
                await self.pilot.pause(0)

    async def type(self, text):
        await self.press(*text, "enter")

    async def click_point(self, move):
        board = self.screen.view.board
        await self.pilot.click(board, offset=board.offset_of(board.game.point_of(move)))

    async def until(self, condition):
        """Wait for a function to be true, or for a text to be on the screen. A first compile may be slow."""
        met = condition if callable(condition) else lambda: condition in self.text
        for waited in range(50 * PATIENCE):
            if met():
                await self.laid_out()
                return
            if not self.app.is_running or self.app._exception:
                break
            await asyncio.sleep(0.005 if waited < 100 else 0.02)
        pytest.fail(f"never saw {condition}:\n{self.text}")


@pytest.fixture
def terminal(monkeypatch):
    """`async with terminal(lambda: SomeScreen(...), size=(80, 24), ascii=True) as shown:`"""
    for name in ("NO_COLOR", "TERM_PROGRAM"):
        monkeypatch.delenv(name, raising=False)

    @contextlib.asynccontextmanager
    async def opened(first, size=(80, 24), **options):
        app = MctsplayApp(first, **{"pace": 0, "colors": 256} | options)
        async with app.run_test(size=size) as pilot:
            await pilot.pause(0)
            yield Terminal(app, pilot)

    return opened


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps each test's saved games and settings to itself. Compiled code stays shared."""
    monkeypatch.setenv("MCTSPLAY_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def new_user(tmp_path, monkeypatch):
    """Child processes get an empty home and temporary folder. Call it for all that they have left there."""
    monkeypatch.setenv("MCTSPLAY_CACHE", str(cache_root()))
    for name in list(os.environ):
        if name.startswith(("XDG_", "ORT_", "TORCHINDUCTOR_")) or name == "CI":  # CI quiets onnxruntime
            monkeypatch.delenv(name)
    (folder := tmp_path / "user").mkdir()
    for name in ("HOME", "TMPDIR"):
        monkeypatch.setenv(name, str(folder))
    return lambda: sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


@pytest.fixture
def program():
    """Finds one of Debian's game programs, or skips the test."""

    def find(name):
        found = shutil.which(name) or shutil.which(name, path="/usr/games")
        if not found:
            pytest.skip(f"{name} is not installed (Debian's gnugo and grhino packages have these programs)")
        return shlex.quote(found)

    return find


@pytest.fixture(scope="session")
def katago_file():
    """Makes the bytes of a KataGo network."""
    return made_up_network


def made_up_network(version=15, binary=True, seed=0):
    """The file of a tiny network in KataGo's format, with each kind of block and random weights."""
    chance, wide = np.random.default_rng(seed), 8

    def words(*each):
        return " ".join(map(str, each)).encode() + b"\n"

    def floats(values):
        values = values.astype("<f4").ravel()
        return b"@BIN@" + values.tobytes() + b"\n" if binary else words(*values)

    def weights(*shape, after=()):
        spread = 1 / math.sqrt(math.prod(shape[:-1]))
        return words("layer", *shape, *after) + floats(chance.normal(0, spread, shape))

    def conv(side=3, inputs=wide, outputs=wide):
        return weights(side, side, inputs, outputs, after=(1, 1))

    def activation():
        return words("activation", *["ACTIVATION_MISH"] * (version >= 11))

    def norm():
        arrays = b"".join(floats(chance.uniform(*ends, wide)) for ends in ((-0.2, 0.2), (0.5, 2)) * 2)
        return words("norm", wide, 1e-5, 1, 1) + arrays + activation()

    def dense(inputs, outputs):
        return weights(inputs, outputs) + weights(outputs)

    def pooling(side):
        return conv(side) + norm() + weights(3 * wide, wide)

    def block(kind, *count, between=lambda: b""):
        return words(f"{kind}_block", "block", *count) + norm() + conv() + between() + norm() + conv()

    policies = 4 if version == 16 else 2 if version >= 12 else 1
    parts = [
        words("tiny", version, 22, 19, *[20] * 7 * (version >= 13), *[0] * 8 * (version >= 15)),
        words("trunk", 3, *[wide] * 5, *[0] * 6 * (version >= 15)) + conv(3, 22) + weights(19, wide),
        block("ordinary"),
        block("gpool", between=lambda: pooling(3)),
        block("nested_bottleneck", 1, between=lambda: block("ordinary")) + norm(),
        words("policy", *[2, 0, 0, 0] * (version >= 17))
        + conv(1)
        + pooling(1)
        + norm()
        + conv(1, wide, policies),
        dense(3 * wide, wide) + activation() + weights(wide, policies)
        if version >= 15
        else weights(3 * wide, policies),
        words("value", *[0] * 3 * (version >= 17)) + conv(1) + norm() + dense(3 * wide, wide) + activation(),
        dense(wide, 3) + dense(wide, 6 if version >= 9 else 4) + conv(1, wide, 1),
    ]
    return gzip.compress(b"".join(parts), mtime=0)
