"""A player as a screen uses one: on a thread of its own, and made ready before it is asked anything."""

from collections.abc import Callable

from textual.message_pump import MessagePump

from ...ai.players.factory import create_player
from ...ai.players.player import Control, Player
from ...ai.players.spec import Spec
from ...games import Game, UserError
from ..session.thinker import Thinker


class Seat:
    def __init__(self, owner: MessagePump, spec: Spec) -> None:
        self.player = create_player(spec)
        self.thinker = Thinker(owner)
        self.ready = self.compiling = False
        self._changed: Callable[[], None] = lambda: None
        self.seed: int | None = None  # of a new game that the player has yet to hear of

    def prepare(self, game: Game, changed: Callable[[], None], failed: Callable[[UserError], None]) -> None:
        """The last `changed` given is called when a compile begins, and when the player is ready."""
        self._changed = changed
        if self.ready or self.thinker.busy:
            return
        game = game.copy()

        def note(ready: bool) -> None:
            self.ready, self.compiling = ready, not ready
            self._changed()

        def work(control: Control) -> bool:
            self.briefed().prepare(game, lambda: self.thinker.tell(control, note, False))
            return True

        self.thinker.start(work, note, failed=failed)

    def briefed(self) -> Player:
        """The player, for a job on the thinker's thread."""
        seed, self.seed = self.seed, None
        if seed is not None:
            self.player.new_game(seed)
        return self.player

    def ponder(self, game: Game, control: Control) -> None:
        self.briefed().ponder(game, control)

    def interrupt(self) -> None:
        """Drop a search, but let a start-up finish."""
        if self.ready:
            self.thinker.cancel()

    def close(self) -> None:
        self.thinker.start(lambda _: self.player.close())
