"""The screen that shows one of the five views, opened from a game or from a user's own program."""

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.text import Text

from ...ai import new_search
from ...ai.players.engine import Engine
from ...ai.players.spec import Spec
from ...ai.teaching.lab import Lab, usual_sims
from ...ai.teaching.positions import AnyGame
from ...ai.teaching.why import before_playing
from ...games import Game, Point, UserError
from ..frame import Frame
from ..keys import bindings, key
from ..shell import Shell
from .explorer import Explorer
from .heat import Heat
from .stepper import Stepper
from .tradeoff import TradeOff
from .view import PointingView, View
from .why import WhyNot


class Tab(NamedTuple):
    view: type[View[Any]]
    name: str
    tip: str


TABS = {
    "t": Tab(Stepper, "Step", "Step through the search, a phase at a time"),
    "e": Tab(Explorer, "Explore", "Walk through the tree"),
    "o": Tab(TradeOff, "Trade-off", "See each move's value and bonus, and what c does"),
    "m": Tab(Heat, "Heat", "Heat maps on the board"),
    "w": Tab(WhyNot, "Why not?", "Ask what is wrong with a move"),
}


class GlassScreen(Frame):
    BINDINGS = bindings(
        key(letter, f"tab('{letter}')", tab.name, tab.tip, False) for letter, tab in TABS.items()
    )

    def __init__(self, tab: str, lab: Lab, cursor: Point | None = None) -> None:
        kind = TABS[tab].view
        super().__init__(page=True, notes=kind.NOTES)
        self.tab, self.lab = tab, lab
        self.stands_in = False  # for another program, whose tree cannot be seen
        self.view = kind(self, lab, cursor) if issubclass(kind, PointingView) else kind(self, lab)
        self.body = [self.view]

    def arrange_body(self) -> None:
        self.view.arrange_parts(*self.body_size)

    def title_text(self) -> tuple[Text, Text]:
        look = self.look
        tabs = (
            look.text((f" {tab.name} ", "banner")) if letter == self.tab else look.keys((letter, tab.name))
            for letter, tab in TABS.items()
            if self.check_action("tab", (letter,))
        )
        return Text(" ").join(tabs) + look.text(("  our own tree" * self.stands_in, "accent")), Text()

    def status_text(self) -> Text:
        return self.view.status_text()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        needs_board = action == "tab" and issubclass(TABS[str(parameters[0])].view, PointingView)
        return isinstance(self.lab.game, Game) or not needs_board

    def action_tab(self, tab: str) -> None:
        if tab != self.tab:
            self._go_to(GlassScreen(tab, self.lab))

    def on_why_not_went_back(self, event: WhyNot.WentBack) -> None:
        self._go_to(GlassScreen(self.tab, Lab(event.game, self.lab.spec), event.cursor))

    def _go_to(self, screen: "GlassScreen") -> None:
        screen.stands_in = self.stands_in
        self.replace_with(screen)


def glass_over(
    tab: str, game: Game, cursor: Point, searched: Game | None, engines: Sequence[Engine]
) -> GlassScreen:
    """The view for a key pressed in a game. `searched` is the position that the panel shows, if any.

    The stepper starts from nothing with the textbook. The others look into the engine's own tree.
    """
    kind, spec = TABS[tab].view, engines[0].spec if engines else Spec()
    if kind is Stepper:
        return GlassScreen(tab, Lab(game))
    if kind is WhyNot:  # the cursor is often still on the move just played
        game = before_playing(game, game.move_at(cursor)) or game
    elif not issubclass(kind, PointingView):
        game = searched or game
    return GlassScreen(tab, Lab(game, spec, sims=usual_sims(spec, game), engines=engines), cursor)


def open_stepper(game: AnyGame, *, engine: str = "uct", ascii: bool = False, **options: Any) -> None:
    """Step through a search of any game that `search` takes, until Escape. The game is left unchanged.

    The other keywords are engine options, such as `c` and `seed`.
    """
    # A broken game or option is best reported before a screen opens.
    new_search(game, engine=engine, **options)
    lab = Lab(game, Spec.parse(engine).with_options(**options))
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise UserError("the stepper needs a terminal; mctsplay.ai.search needs none")
    Shell(lambda: GlassScreen("t", lab), ascii=ascii).run_to_exit()
