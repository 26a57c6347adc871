"""A person's game, against an engine or another person."""

from textual.binding import Binding

from ...games import PASS
from ..game_view import GameView
from ..keys import bindings, cursor_keys, key
from ..session.session import Session
from .game_screen import OVER_KEYS, GameScreen


class PlayScreen(GameScreen):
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
