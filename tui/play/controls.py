"""The keys that playing and watching share: pausing, settings, speed, saving and going on."""

from functools import partial

from textual.binding import Binding, BindingType

from ...ai.mcts.settings import number, read_options
from ..dialogs import Confirm, Prompt, typed_path, typed_record
from ..menu import Field, Row
from ..session.autosave import SaveFile
from ..session.session import Phase
from ..session.specs import budget_of, next_step, setting_of, stepped
from .game_screen import GameScreen
from .settings import SettingsDialog, engine_fields

PACES = (0, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
OVER_KEYS: list[BindingType] = [
    Binding("n", "again", "new game", tooltip="Play again"),
    Binding("v", "review", "review", tooltip="After a game, review it for mistakes"),
]
SHARED_KEYS: list[BindingType] = [
    Binding("g", "go", "move now", tooltip="Have the engine move now; after a game, play on"),
    Binding(
        "plus,equals_sign",
        "speed(1)",
        "speed",
        show=False,
        key_display="+ -",
        tooltip="Show searches faster, or slower",
    ),
    Binding("minus", "speed(-1)", show=False),
    Binding("s", "save", "save", tooltip="See where the game is saved, or save it elsewhere"),
    Binding("o", "settings", "settings", tooltip="Change the engine, its budget and c"),
    Binding(
        "C",
        "tune('c', 1)",
        "c",
        show=False,
        key_display="c C",
        tooltip="Lower or raise c, even during a search",
    ),
    Binding("c", "tune('c', -1)", show=False),
    Binding(
        "B", "tune('budget', 1)", "budget", show=False, key_display="b B", tooltip="Lower or raise the budget"
    ),
    Binding("b", "tune('budget', -1)", show=False),
]


class ControlledScreen(GameScreen):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "review":
            return (self.session.phase is Phase.OVER and bool(self.game.history)) or None
        if action in ("settings", "tune"):
            return bool(self.seats)
        return super().check_action(action, parameters)

    def footer_word(self, binding: Binding) -> str | None:
        if binding.action == "go":
            return "play on" if self.session.can_play_on else "move now" if self.thinking else None
        if binding.action == "again" and self.session.phase is not Phase.OVER:
            return None
        return super().footer_word(binding)

    def action_pause(self) -> None:
        self.say("")
        self.set_paused(not self.paused and self.session.in_play)

    def action_go(self) -> None:
        if self.session.can_play_on:
            self.interrupt()
            self.paused = False
            self.session.play_on()
            self.advance()
        elif self.thinking and self.thinking.player.spec.command:
            self.say("Another program cannot be hurried")
        elif self.thinking:
            self.thinking.thinker.hurry()

    def action_undo(self) -> None:
        if not self.session.can_undo:
            self.say("There is no move to take back")
            return
        self.interrupt()
        self.session.undo()
        self.paused = not self.session.people
        self.clear_searches()
        self.advance()

    def action_again(self) -> None:
        if self.session.phase is Phase.OVER or not self.game.history:
            self.next_game()
        else:
            question = Confirm("Leave this game, which stays saved, and start another?")
            self.app.push_screen(question, lambda yes: self.next_game() if yes else None)

    def next_game(self) -> None:
        self.paused = False
        self.begin(self.session.again())

    def action_review(self) -> None:
        from ..replay import ReplayScreen  # which imports the play screen

        session = self.session
        session.save()
        self.paused = True  # a series waits
        engine = next(filter(None, session.seats), None)
        self.app.push_screen(ReplayScreen.reviewing(session.record(), session.file.path, engine))

    # Settings.

    def action_tune(self, name: str, direction: int) -> None:
        """Of two engines, the one whose panel was last active."""
        color = next((color for color in self.seats if self.panel_of(color) is self.panel), min(self.seats))
        spec = self.seats[color].player.spec
        name = budget_of(spec, self.game) if name == "budget" else name
        if not (spec.searches and spec.takes(name)):
            self.say(f"{spec.name} is not the tree search; o opens its settings")
            return
        spec = stepped(spec, self.game, name, direction)
        self.reseat(color, spec)
        self.say(f"{self.game.sides[color]}'s {name} is now {setting_of(spec, self.game, name):,.10g}")

    def action_settings(self) -> None:
        self.app.push_screen(SettingsDialog(self._setting_rows))

    def action_speed(self, direction: int) -> None:
        self.set_pace(next_step(PACES, self.shell.pace, -direction))
        pace = self.shell.pace
        self.say(f"A quick search is shown over {pace:g} s" if pace else "Searches run at their real speed")

    def set_pace(self, pace: float) -> None:
        self.shell.pace = pace
        if self.thinking and self.thinking.thinker.control:
            self.thinking.thinker.control.pace = self.search_pace

    def _setting_rows(self) -> list[Row]:
        rows: list[Row] = []
        for color, seat in sorted(self.seats.items()):
            fields = engine_fields(seat.player.spec, self.game, partial(self.reseat, color))
            rows += [self.game.sides[color], *fields, ""]

        def change(text: str) -> None:
            self.set_pace(read_options({"pace": text}, {"pace": number(0, 60)}, "the screen")["pace"])

        about = "Seconds over which a quick search is shown. It never changes the move"
        return [
            *rows,
            Field("Pace", f"{self.shell.pace:g}", [f"{pace:g}" for pace in PACES], change, about, "Seconds"),
        ]

    # Saving.

    def action_save(self) -> None:
        session = self.session
        session.save()
        known = session.file.path
        hint = "Saved after every move; give another name to save there from now on"
        hint = hint if known and not session.save_error else ""
        self.app.push_screen(
            Prompt("Save as:", str(known or session.file.wanted), hint, typed_path), self._save_as
        )

    def _save_as(self, name: str | None, replace: bool = False) -> None:
        session = self.session
        if name:
            path = typed_record(name)
            same = session.file.path in (path.absolute(), typed_path(name).absolute())
            try:
                session.save_as(session.file if same else SaveFile.chosen(path, replace))
                self.say(f"Saved to {session.file.path}", "good")
            except FileExistsError:
                question = Confirm(f"{path.name} exists. Replace it?")
                self.app.push_screen(question, lambda yes: self._save_as(name, True) if yes else None)
            except OSError as error:
                self.say(f"Could not save: {error.strerror}: {name}", "bad")
        self.advance()
