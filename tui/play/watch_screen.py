"""Two engines playing each other, for one game or a series."""

from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.timer import Timer
from textual.widget import Widget

from ...games import BLACK, WHITE
from ...games.text import printable
from ..board_screen import cursor_keys
from ..graph import ChancesGraph
from ..panel import SearchPanel
from ..session.series import Series
from ..session.session import Phase, Session
from .controls import OVER_KEYS, SHARED_KEYS, ControlledScreen

DEFAULT_DELAY = 0.3
BETWEEN_GAMES = 8  # delays, to take in the result
LONGEST_NAME = 12


class WatchScreen(ControlledScreen):
    DEFAULT_CSS = """
    WatchScreen #white { margin-top: 1; }
    WatchScreen #side ChancesGraph { margin-top: 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause", "pause", tooltip="Pause, or go on"),
        Binding("full_stop,enter", "step", "step", tooltip="Play one move, then pause"),
        *OVER_KEYS,
        Binding("u", "undo", "undo", show=False, tooltip="Pause, and take back a move"),
        *cursor_keys(arrows=True),
        *SHARED_KEYS,
    ]

    def __init__(self, session: Session, games: int = 1, delay: float = DEFAULT_DELAY) -> None:
        super().__init__(session)
        self.series, self.delay = Series(games), delay
        self.panels = (self.panel, SearchPanel(id="white"))
        self.graphs = (self.graph, ChancesGraph())
        self.board.cursor_shown = False
        self._stepping = False  # pause again after this move
        self._wait: Timer | None = None

    def panel_of(self, color: int) -> SearchPanel:
        return self.panels[color]

    def compose_panels(self) -> Iterable[Widget]:
        for color in (BLACK, WHITE):
            yield self.panels[color]
            yield self.graphs[color]

    def graph_of(self, judge: int | None) -> ChancesGraph:
        return self.graphs[judge or BLACK]

    def graph_height(self, side_height: int) -> int:
        return 4 if side_height >= 33 else 3 if side_height >= 27 else 1

    def may_think(self) -> bool:
        return not self.paused and self._wait is None

    def advance(self) -> None:
        self.series.note(self.session.ending)
        for color, panel in enumerate(self.panels):
            spec = self.seats[color].player.spec
            panel.heading = f"{self.game.sides[color]}: {spec.name}"
            panel.waiting = "No search yet" if spec.takes("sims") else "This player shows no search"
            panel.redraw()
        super().advance()

    def engine_moved(self) -> None:
        if self._stepping and self.session.phase is not Phase.COUNTING:
            self.paused, self._stepping = True, False
        self._stop_waiting()
        # Even with no delay, a timer lets keys in between the moves.
        seconds = self.delay * (BETWEEN_GAMES if self.session.phase is Phase.OVER else 1)
        self._wait = self.set_timer(max(seconds, 0.001), self._waited)
        self.advance()

    def _waited(self) -> None:
        self._wait = None
        if self._more_games and not self.paused:
            self.next_game()
        else:
            self.advance()

    def _stop_waiting(self) -> None:
        if self._wait:
            self._wait.stop()
        self._wait = None

    @property
    def _more_games(self) -> bool:
        return self.session.phase is Phase.OVER and self.series.number < self.series.length

    def next_game(self) -> None:
        self._stop_waiting()
        self.series.next_game()
        self.seats = {BLACK: self.seats[WHITE], WHITE: self.seats[BLACK]}
        self.paused = False
        self.begin(self.session.again(swap=True))

    def footer_word(self, binding: Binding) -> str | None:
        if binding.action in ("pause", "step") and not (self.session.in_play or self._more_games):
            return None
        if binding.action == "go" and self.session.in_play:
            return None  # it would flicker with each move
        if binding.action.startswith("speed") and self.session.in_play:
            return binding.description
        return "go on" if binding.action == "pause" and self.paused else super().footer_word(binding)

    def title_text(self) -> tuple[Text, Text]:
        left, right = super().title_text()
        if self.series.length > 1:
            count = (f"game {self.series.number} of {self.series.length} · ", "muted")
            first, second = (self.look.stone(color) for color in self._colors)
            right = self.look.text(count, first, (f" {self._standing(LONGEST_NAME)} ", "strong"), second)
        return left, right

    def parting_lines(self) -> list[str]:
        return [f"Score: {self._standing()}"] if self.series.length > 1 else []

    @property
    def _colors(self) -> tuple[int, int]:
        return self.series.first_color, 1 - self.series.first_color

    def _standing(self, longest: int | None = None) -> str:
        """The first player is named first, whichever colour it has now."""
        names = [printable(self.session.name(color)) for color in self._colors]
        if longest:
            names = [name if len(name) <= longest else name[: longest - 1] + "…" for name in names]
        return "{} {:g}–{:g} {}".format(names[0], *self.series.points, names[1])

    def action_pause(self) -> None:
        self._stepping = False
        self.say("")
        self.set_paused(not self.paused)
        if self._more_games and not self.paused:
            self.next_game()

    def action_step(self) -> None:
        self._stop_waiting()
        self._stepping = True
        if self._more_games:
            self.next_game()
        self.set_paused(False)

    def action_undo(self) -> None:
        self._stop_waiting()
        self._stepping = False
        super().action_undo()
        self.set_paused(True)

    def action_speed(self, direction: int) -> None:
        halved = self.delay / 2 if self.delay > 0.05 else 0.0
        self.delay = halved if direction > 0 else min(60.0, max(0.075, self.delay * 2))
        super().action_speed(direction)
        self.say(f"Searches shown over {self.shell.pace:g} s, with {self.delay:.2g} s between moves")
        if self._wait and self.session.in_play:
            self._stop_waiting()
            self._wait = self.set_timer(max(self.delay, 0.001), self._waited)
