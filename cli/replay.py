"""`replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .options import engine_settings, engine_spec
from .records import FILE, Choice, file_options
from .screen import require_terminal, run_screen, screen_options

if TYPE_CHECKING:
    from ..sgf import Collection

TRIED_FIRST = 100  # games of a collection, in search of one that can be shown behind the list


@click.command(epilog="Example: mctsplay replay game.sgf")
@click.argument("file", type=FILE)
@file_options
@engine_settings
@screen_options
def replay(file: Path, choice: Choice, engine_settings: dict[str, Any], screen: dict[str, Any]) -> None:
    """Step through, analyse, review and edit a record.

    FILE changes only when you save it. The engine options are for analysis, review and playing on.
    """
    from ..sgf import Document

    engine = engine_spec(**engine_settings) if engine_settings else None
    document = Document(choice.collection(file), file)
    games = len(document.collection)
    numbers = [choice.number] if choice.number else list(range(1, min(games, TRIED_FIRST) + 1))
    number = _first_readable(document.collection, numbers)
    require_terminal("mctsplay show FILE")

    from ..tui.replay import ReplayScreen

    run_screen(lambda: ReplayScreen(document, number, engine, pick=games > 1 and not choice.number), screen)


def _first_readable(collection: "Collection", numbers: list[int]) -> int:
    from ..sgf import BadRecord, Cursor

    errors = []
    for number in numbers:
        try:
            Cursor(collection.record(number, partial=True))
        except BadRecord as error:
            errors.append(error)
        else:
            return number
    raise errors[0]
