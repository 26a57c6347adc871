"""Opens the stepper from a user's own program, or any view from a game."""

import sys
from collections.abc import Sequence
from typing import Any

from ...ai import new_search
from ...ai.mcts.settings import DEFAULT_SIMS
from ...ai.players.engine import Engine
from ...ai.players.spec import Spec
from ...ai.teaching.lab import Lab
from ...ai.teaching.positions import AnyGame
from ...ai.teaching.why import before_playing
from ...games import Game, Point, UserError
from ..app import Shell
from .pointing import PointingScreen
from .screen import GlassScreen, screen_for
from .stepper import StepperScreen
from .why import WhyNotScreen


def view_of_game(
    key: str, game: Game, cursor: Point, searched: Game | None, engines: Sequence[Engine]
) -> GlassScreen[Any]:
    """The view for a key pressed in a game. `searched` is the position that the panel shows, if any.

    The stepper starts from nothing with the textbook. The others look into the engine's own tree.
    """
    if key == StepperScreen.KEY:
        return StepperScreen(Lab(game))
    spec = engines[0].spec if engines else Spec()
    view = screen_for(key)
    if view is WhyNotScreen:  # the cursor is often still on the move just played
        game = before_playing(game, game.move_at(cursor)) or game
    if issubclass(view, PointingScreen):
        return view(Lab(game, spec, sims=DEFAULT_SIMS, engines=engines), cursor)
    return view(Lab(searched or game, spec, sims=DEFAULT_SIMS, engines=engines))


def open_stepper(game: AnyGame, *, engine: str = "uct", ascii: bool = False, **options: Any) -> None:
    """Step through a search of any game that `search` takes, until Escape. The game is left unchanged.

    The other keywords are engine options, such as `c` and `seed`.
    """
    # A broken game or option is best reported before a screen opens.
    new_search(game, engine=engine, **options)
    lab = Lab(game, Spec.parse(engine).with_options(**options))
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise UserError("the stepper needs a terminal; mctsplay.ai.search needs none")
    Shell(lambda: StepperScreen(lab), ascii=ascii).run_to_exit()
