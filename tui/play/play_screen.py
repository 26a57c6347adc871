"""A person's game, against an engine or another person."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from ...ai.mcts.snapshot import Snapshot
from ...ai.players.engine import Engine
from ...games import PASS, Game, IllegalMove
from ...games.text import COMPILING
from ..board_screen import cursor_keys
from ..dialogs import Confirm
from ..session.session import Phase, Session
from ..session.specs import adviser_for
from .controls import OVER_KEYS, SHARED_KEYS, ControlledScreen
from .seat import Seat


class PlayScreen(ControlledScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *cursor_keys(arrows=True),
        Binding(
            "enter",
            "pick",
            "play",
            tooltip="Play there; in a count, mark a group dead or alive",
        ),
        Binding("p", "pass", "pass", tooltip="Pass"),
        *OVER_KEYS,
        Binding("u", "undo", "undo", tooltip="Take back your last move, and the reply"),
        Binding("i", "hint", "hint", tooltip="Search for your best move"),
        Binding("r", "resign", "resign", show=False, tooltip="Resign"),
        Binding("space", "pause", "pause", show=False, tooltip="Pause the search and the clocks"),
        *SHARED_KEYS,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._hint_wanted = False
        searches = any(spec and spec.takes("sims") for spec in session.seats)
        self.panel.waiting = (
            "It fills as the engine thinks" if searches else "Press i to search this position"
        )

    def engines(self) -> list[Engine]:
        adviser = self.adviser.ready and self.adviser.player  # once it has given a hint
        return [*([adviser] if isinstance(adviser, Engine) else []), *super().engines()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "pass" and not self.game.may_pass:
            return False
        if action in ("pass", "hint", "resign"):
            return self.session.in_play or None
        return super().check_action(action, parameters)

    def footer_word(self, binding: Binding) -> str | None:
        if binding.action == "pick" and not self.session.in_play:
            return "dead/alive" if self.session.score else None
        return super().footer_word(binding)

    def hint_line(self) -> str:
        return "Is the count wrong? Choose a group to correct it" if self.session.score else ""

    def try_move(self, move: str) -> None:
        session = self.session
        try:
            if session.phase is Phase.ENGINE:
                self.say(f"It is {self.game.sides[self.game.to_move]}'s turn; g has it move now")
                return
            if session.phase is Phase.PERSON:
                self.game.after([move])  # an illegal move must disturb nothing
                self.interrupt()
                self.paused = False
                session.play(move)
            else:
                self.say("")
                session.toggle_dead(move)
        except IllegalMove as error:
            self.say(error, "bad")
        self.advance()

    def interrupt(self) -> None:
        super().interrupt()
        self._hint_wanted = False

    def action_pass(self) -> None:
        self.try_move(PASS)

    def action_go(self) -> None:
        if self.adviser.ready and self.adviser.thinker.busy:
            self.adviser.thinker.hurry()
        else:
            super().action_go()

    def action_resign(self) -> None:
        def answered(yes: bool | None) -> None:
            if yes and self.session.in_play:
                self.interrupt()
                self.session.give_up()
                self.advance()

        self.app.push_screen(Confirm("Resign this game?"), answered)

    # Hints come from an engine of their own, so they never change what the opponent would play.

    def action_hint(self) -> None:
        if self.session.phase is not Phase.PERSON:
            self.say("A hint is for your own turn")
            return
        spec = adviser_for(self.game, self.session.seats)
        if self.adviser.player.spec.name != spec.name:
            self.adviser.close()
            self.adviser = Seat(self, spec)
        self.adviser.player.retune(spec)
        self._hint_wanted = True
        self._advise()

    def _advise(self) -> None:
        adviser, game = self.adviser, self.game.copy()
        if not (self._hint_wanted and isinstance(engine := adviser.player, Engine)):
            self.redraw()
            return
        self.say(COMPILING if adviser.compiling else "Looking for a hint…", "accent")
        if not adviser.ready:
            adviser.prepare(game, self._advise, partial(self.say, role="bad"))
            return
        adviser.thinker.start(
            partial(engine.analyze, game),
            partial(self._advised, game),
            report=lambda snapshot: self.show_search(snapshot, game),
            failed=partial(self.say, role="bad"),
            pace=self.search_pace / 2,
        )

    def _advised(self, game: Game, snapshot: Snapshot) -> None:
        self.session.note(snapshot)
        self.show_search(snapshot, game)
        self.board.place_cursor(game.point_of(snapshot.move) or self.cursor)
        best = snapshot.best
        outlook = (
            best.proof
            if best and best.proof
            else f"{snapshot.chances or 0:.0%} for {game.sides[game.to_move]}"
        )
        self.say(
            f"Hint: {snapshot.move} ({outlook}). {'p' if snapshot.move == PASS else 'Enter'} plays it", "best"
        )
        self.redraw()
