"""The start screen: set up a game, or open a saved one."""

import contextlib
import datetime
import random
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from rich.text import Text
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from ..ai.players.spec import Spec
from ..ai.teaching.syllabus import TOPICS
from ..games import GAMES, PASS, Game, UserError, create
from ..games.text import printable
from ..sgf import Document, final_game, read
from .board import Board
from .dialogs import Prompt
from .drawn import Lines
from .frame import Frame
from .keys import HELP_KEY, QUIT_KEY, bindings, key
from .lessons import ContentsScreen
from .menu import Field, Item, Menu, Row
from .play.screens import screen_for
from .play.settings import engine_fields
from .replay import ReplayScreen
from .session.plan import COLOR_CHOICES, Plan
from .session.saved import NeedsOpponent, SavedGame, resume, saved_games

LOGO = (
    ("┌┬┐┌─┐┌┬┐┌─┐", "┌─┐┬  ┌─┐┬ ┬"),
    ("││││   │ └─┐", "├─┘│  ├─┤└┬┘"),
    ("┴ ┴└─┘ ┴ └─┘", "┴  ┴─┘┴ ┴ ┴ "),
)
MENU_WIDTH = 36
CLOCKS = ("none", "1", "3+2", "5+3", "10", "10+5", "20+10", "30+30")
# Each game option's row: its label, the usual values, and what it means.
OPTIONS = {
    "size": ("Size", ("5", "7", "9", "13", "15", "19"), "Lines on each side of the board"),
    "rules": ("Rules", (), "The rule set"),
    "komi": ("Komi", ("0", "0.5", "5.5", "6.5", "7", "7.5"), "Points for White, who moves second"),
    "handicap": ("Handicap", tuple("023456789"), "Stones that Black starts with"),
}
COLOR_ABOUT = {"both": "Two people, one keyboard", "neither": "Watch the engine play itself"}


class StartScreen(Frame):
    DEFAULT_CSS = f"""
    StartScreen #title {{ display: none; }}
    StartScreen #body {{ align: center middle; }}
    StartScreen #body Vertical {{ width: {MENU_WIDTH}; max-width: 100%; max-height: 34; margin: 0 2 0 1; }}
    StartScreen #logo {{ height: 4; }}
    StartScreen Menu {{ height: 1fr; }}
    StartScreen Board {{ width: 1fr; max-width: 64; height: 100%; }}
    """
    BINDINGS = bindings(
        key("enter", "open", "start", "Start the game; resume a saved one, or replay it if finished"),
        key("r", "replay", "replay", "Replay the saved game"),
        HELP_KEY,
        QUIT_KEY,
    )

    def __init__(self) -> None:
        super().__init__()
        self.plan = Plan.remembered(self.shell.preferences)
        self.saved = saved_games()
        self.menu, self.board = Menu(self._rows), Board(self.plan.new_game(), cursor=False)
        self.body = [Horizontal(Vertical(Lines(self._logo, id="logo"), self.menu), self.board, id="body")]

    def on_screen_resume(self) -> None:
        self.saved = saved_games()
        self.menu.reload(self.message)

    def arrange_body(self) -> None:
        self.board.display = self.body_size[0] >= MENU_WIDTH + 25

    def on_menu_changed(self, event: Menu.Changed) -> None:
        game = _sample(self.plan.name, **self.plan.new_game().options)
        if (saved := self._chosen_game) and saved.record:
            with contextlib.suppress(UserError):
                game = final_game(saved.record)
        self.board.cursor_shown = False
        self.board.show(game)
        self.say(event.error, "bad")

    def status_line(self, width: int) -> Text:
        return self.look.text(" " * (self.menu.region.x + 1), super().status_line(width))

    def status_text(self) -> Text:
        saved, about = self._chosen_game, self.menu.chosen.about
        if saved:
            names = (saved.record.black, saved.record.white) if saved.record else (None, None)
            about = "{} against {} · ".format(*names) * all(names) + saved.path.name
        return self.look.text((printable(about), "muted"))

    def allows(self, action: str) -> bool | None:
        return (self._chosen_game is not None or None) if action == "replay" else action != "close"

    def footer_word(self, binding: Binding) -> str | None:
        if binding.action == "open" and isinstance(self.menu.chosen, Item):
            return "resume" if self._chosen_game and self._chosen_game.unfinished else "open"
        return super().footer_word(binding)

    def action_open(self) -> None:
        row = self.menu.chosen
        self._attempt(row.open if isinstance(row, Item) else self._start)

    def action_replay(self) -> None:
        if saved := self._chosen_game:
            self._attempt(partial(self._replay, saved))

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except (UserError, OSError) as error:
            self.menu.reload(str(error))

    def _start(self) -> None:
        self.plan.remember(self.shell.preferences)
        self.app.push_screen(screen_for(self.plan.session()))

    def _learn(self) -> None:
        self.app.push_screen(ContentsScreen())

    def _resume(self, saved: SavedGame, engine: Spec | None = None) -> None:
        def answered(text: str) -> None:
            self._attempt(lambda: self._resume(saved, Spec.parse(text)))

        try:
            self.app.push_screen(screen_for(resume(saved.path, read(saved.path), engine=engine)))
        except NeedsOpponent as need:
            hint = f"Type its player again; the file says {printable(need.program)}"
            self.ask(Prompt("Opponent:", hint=hint, check=Spec.parse), answered)

    def _replay(self, saved: SavedGame) -> None:
        self.app.push_screen(ReplayScreen(Document(read(saved.path), saved.path)))

    # The rows.

    @property
    def _chosen_game(self) -> SavedGame | None:
        subject = getattr(self.menu.chosen, "subject", None)
        return subject if isinstance(subject, SavedGame) else None

    def _rows(self) -> list[Row]:
        plan, game, change = self.plan, self.plan.new_game(), self._change
        names = {each.title: name for name, each in GAMES.items()}
        about = "Enter starts the game"
        rows: list[Row] = ["New game"]
        rows.append(Field("Game", game.title, list(names), lambda title: change(name=names[title]), about))
        rows += (self._option_row(game, name) for name in OPTIONS if name in game.option_names)
        about = COLOR_ABOUT.get(plan.color, f"Black{' is X, and' * (game.sides[0] == 'X')} moves first")
        rows.append(Field("You play", plan.color, COLOR_CHOICES, lambda color: change(color=color), about))
        if plan.color != "both":
            rows += engine_fields(
                plan.spec, game, lambda spec: change(engine=str(spec)), "Opponent", ["sims"]
            )
        about = "Minutes for each side, plus seconds a move"
        rows.append(Field("Clock", plan.clock or "none", CLOCKS, self._set_clock, about, "Such as 10+5"))
        about = f"How the search works, in {len(TOPICS)} short interactive lessons"
        rows += ["", Item(lambda: ("Learn how it thinks", "20 min"), self._learn, about)]
        if self.saved:
            rows += ["", "Saved games", *map(self._saved_row, self.saved)]
        return rows

    def _option_row(self, game: Game, name: str) -> Field:
        label, choices, about = OPTIONS[name]
        value = getattr(game, name)

        def change(text: str) -> None:
            self.plan = self.plan.with_option(name, text)

        choices = [choice for choice in choices or game.rule_sets if self.plan.allows(name, choice)]
        shown = value if isinstance(value, str) else f"{value:g}"
        return Field(label, shown, choices, change, about, "" if name == "rules" else "A number")

    def _saved_row(self, saved: SavedGame) -> Item:
        def text() -> tuple[str, str]:
            record, when = saved.record, f"{saved.modified.day} {saved.modified:%b}"
            when = f"{saved.modified:%H:%M}" if saved.modified.date() == datetime.date.today() else when
            if not record:
                return saved.path.name, "unreadable"
            game = record.new_game()
            state = record.result or f"move {sum(node.is_move for node in record.main_line())}"
            return f"{game.full_title:<12} {'draw' if state == '0' else state}", when

        def open_it() -> None:
            self._attempt(partial(self._resume if saved.unfinished else self._replay, saved))

        return Item(text, open_it, subject=saved)

    def _change(self, **changes: Any) -> None:
        self.plan = self.plan.changed(**changes)

    def _set_clock(self, text: str) -> None:
        self._change(clock="" if text == "none" else text)

    def _logo(self, width: int, height: int) -> list[Text]:
        look = self.look
        if look.ascii:
            motto = look.text((" Play the search, and watch it think", "muted"))
            return [Text(), look.text((" mcts", "key"), ("play", "strong")), motto]
        return [look.text(" ", (mcts, "key"), (play, "strong")) for mcts, play in LOGO]


@lru_cache(16)
def _sample(name: str, **options: Any) -> Game:
    """A few moves near the middle, to show what the game looks like."""
    game, chance = create(name, **options), random.Random(3)

    def distance(move: str) -> float:
        column, row = game.point_of(move) or (0, 0)
        return abs(column - game.width // 2) + abs(row - game.height // 2) + chance.uniform(0, game.width)

    for _ in range(min(12, game.width * game.height // 3)):
        if moves := [move for move in game.sensible_moves() if move != PASS]:
            game.play(min(moves, key=distance))
    return game
