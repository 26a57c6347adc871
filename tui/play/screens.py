"""The screens for playing a game and for watching one."""

from rich.text import Text
from textual.binding import Binding

from ...games import PASS
from ..game_view import GameView
from ..keys import bindings, cursor_keys, key
from ..session.driver import DEFAULT_DELAY
from ..session.session import Session
from .game_screen import OVER_KEYS, GameScreen

LONGEST_NAME = 12  # of a player, in the title


class PlayScreen(GameScreen):
    """A person's game, against an engine or another person."""

    BINDINGS = bindings(
        cursor_keys("view.move_cursor"),
        key("enter", "view.pick", "play", "Play there; in a count, mark a group dead or alive"),
        key("p", "pass", "pass", "Pass"),
        OVER_KEYS,
        key("u", "driver.undo", "undo", "Take back your last move, and the reply"),
        key("i", "driver.hint", "hint", "Search for your best move"),
        key("r", "resign", "resign", "Resign", show=False),
        key("space", "driver.toggle_pause", "pause", "Pause the search and the clocks", show=False),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        searches = any(spec and spec.takes("sims") for spec in session.seats)
        waiting = "It fills as the engine thinks" if searches else "Press i to search this position"
        self.view.panel.waiting = waiting

    def allows(self, action: str) -> bool | None:
        if action == "pass" and not self.game.may_pass:
            return False
        if action in ("pass", "driver.hint", "resign"):
            return self.session.in_play or None
        return super().allows(action)

    def footer_word(self, binding: Binding) -> str | None:
        if binding.id == "view.pick" and not self.session.in_play:
            return "dead/alive" if self.session.score else None
        return super().footer_word(binding)

    def on_game_view_picked(self, event: GameView.Picked) -> None:
        self.driver.pick(event.move)

    def action_pass(self) -> None:
        self.driver.pick(PASS)

    def action_resign(self) -> None:
        self.confirm("Resign this game?", self.driver.resign)


class WatchScreen(GameScreen):
    """Two engines playing each other, for one game or a series."""

    DEFAULT_CSS = """
    WatchScreen SearchPanel:last-of-type { margin-top: 1; }
    WatchScreen GameView ChancesGraph { margin-top: 0; }
    """
    BINDINGS = bindings(
        key("space", "driver.toggle_pause", "pause", "Pause, or go on"),
        key("full_stop,enter", "driver.step", "step", "Play one move, then pause"),
        OVER_KEYS,
        key("u", "driver.undo", "undo", "Pause, and take back a move", show=False),
        cursor_keys("view.move_cursor"),
    )

    def __init__(self, session: Session, games: int = 1, delay: float = DEFAULT_DELAY) -> None:
        super().__init__(session, games, delay)
        self.view.board.cursor_shown = False

    def redraw(self) -> None:
        for color, panel in enumerate(self.view.panels):
            spec = self.driver.threads[color].player.spec
            panel.heading = f"{self.game.sides[color]}: {spec.name}"
            silent = "It has reported no search" if spec.command else "This player shows no search"
            panel.waiting = "No search yet" if spec.takes("sims") else silent
            panel.redraw()
        super().redraw()

    def graph_height(self, side_height: int) -> int:
        return 4 if side_height >= 33 else 3 if side_height >= 27 else 1

    def title_text(self) -> tuple[Text, Text]:
        (left, right), series = super().title_text(), self.driver.series
        if series.length > 1:
            count = (f"game {series.number} of {series.length} · ", "muted")
            first, second = map(self.look.stone, series.colors)
            right = self.look.text(
                count, first, (f" {self.driver.standing(LONGEST_NAME)} ", "strong"), second
            )
        return left, right

    def footer_word(self, binding: Binding) -> str | None:
        in_play, pauses = self.session.in_play, binding.id == "driver.toggle_pause"
        if (pauses or binding.id == "driver.step") and not (in_play or self.driver.more_games):
            return None
        if binding.id == "driver.go" and in_play:
            return None  # it would flicker with each move
        if binding.id == "settings.speed" and in_play:
            return binding.description
        return "go on" if pauses and self.driver.paused else super().footer_word(binding)


def screen_for(session: Session) -> GameScreen:
    return PlayScreen(session) if session.people else WatchScreen(session)
