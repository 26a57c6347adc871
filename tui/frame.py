"""The frame of every screen: a title, a body, a status line and the keys. Also its queue of slow jobs."""

from collections import deque
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import Screen
from textual.widget import Widget

from ..ai.players.player import Control
from ..games import UserError
from ..games.text import COMPILING, printable
from .dialogs import Confirm, Prompt, typed_path, typed_record
from .drawn import Lines, title_bar
from .keys import HELP_KEY, Help, KeyFooter, bindings, key, usual_word
from .look import Look
from .session.thinker import Thinker
from .shell import Shell, shell_of

Result = TypeVar("Result")

WIDEST = 150  # cells: on a wider terminal a page of text is centred
LONGEST_QUEUE = 64  # a key that is held down must not leave minutes of work behind


class Frame(Screen[None]):
    """A screen fills the frame with its parts, and binds keys to them. Each part keeps its own state."""

    DEFAULT_CSS = f"""
    Frame {{ overflow: hidden hidden; align-horizontal: center; }}
    Frame #title {{ dock: top; height: 1; }}
    Frame #body {{ height: 1fr; }}
    Frame #status {{ height: 1; }}
    Frame.page > Vertical {{ max-width: {WIDEST}; padding: 0 1; }}
    """
    BINDINGS = bindings(
        key("escape", "close", "close", "Close this view", show=False),
        HELP_KEY,
        key("q", "app.quit", "quit", "Quit", show=False),
    )

    def __init__(self, page: bool = False, notes: Sequence[tuple[str, str]] = ()) -> None:
        """A `page` has margins, as text needs. `notes` are terms and their meanings, for the help."""
        super().__init__(classes="page" if page else None)
        self.body: list[Widget] = []  # for the screen to fill, from the top down
        self.help_notes = notes
        self.message, self.message_role = "", "plain"
        self.jobs = Jobs(self)
        self.status = Lines(lambda width, _: [self.status_line(width)], id="status")

    @property
    def shell(self) -> Shell:
        return shell_of(self)

    @property
    def look(self) -> Look:
        return self.shell.look

    @property
    def body_size(self) -> tuple[int, int]:
        width, height = self.app.size
        return max(1, min(width, WIDEST) - 2 if self.has_class("page") else width), max(1, height - 3)

    # What a screen supplies.

    def arrange_body(self) -> None:
        """Share out `body_size`."""

    def title_text(self) -> tuple[Text, Text]:
        """The left and right ends of the top line."""
        return Text(), Text()

    def status_text(self) -> Text:
        """What the status line says while there is no message."""
        return Text()

    def status_line(self, width: int) -> Text:
        return self.look.text((self.message, self.message_role)) if self.message else self.status_text()

    def allows(self, action: str) -> bool | None:
        """None leaves the action's key out of the footer, and False out of the help too."""
        return True

    def footer_word(self, binding: Binding) -> str | None:
        return usual_word(binding)

    # What it and its parts can call.

    def say(self, message: object, role: str = "plain") -> None:
        """Put plain text in the status line."""
        self.message, self.message_role = printable(message).replace("\n", " "), role
        self.status.redraw()

    def redraw(self) -> None:
        for lines in self.query(Lines):
            lines.redraw()

    def replace_with(self, screen: "Frame") -> None:
        self.jobs.drop()
        self.app.switch_screen(screen)

    def ask(self, prompt: Prompt, answered: Callable[[str], Any]) -> None:
        """Nothing follows from Escape, or from an empty answer."""
        self.app.push_screen(prompt, lambda text: answered(text) if text else None)

    def confirm(self, question: str, agreed: Callable[[], Any]) -> None:
        self.app.push_screen(Confirm(question), lambda yes: agreed() if yes else None)

    def ask_where_to_save(self, usual: object, save: Callable[[str, bool], object], hint: str = "") -> None:
        """`save` gets the typed name and whether to replace that file. It raises FileExistsError to ask."""

        def named(name: str) -> None:
            try:
                save(name, False)
            except FileExistsError:
                self.confirm(f"{typed_record(name).name} exists. Replace it?", lambda: save(name, True))

        self.ask(Prompt("Save as:", str(usual), hint, typed_path), named)

    # Textual's hooks, and the keys of every screen.

    def compose(self) -> ComposeResult:
        yield Lines(self._title_line, id="title")
        yield Vertical(*self.body, self.status)
        yield KeyFooter()

    def on_mount(self) -> None:
        self.arrange_body()

    def on_resize(self) -> None:
        self.arrange_body()

    def on_unmount(self) -> None:
        self.jobs.drop()

    def set_focus(self, widget: Widget | None, *arguments: Any, **named: Any) -> None:
        """One part at most takes the focus. It never gives it up, or its keys would stop working."""
        if widget:
            super().set_focus(widget, *arguments, **named)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.allows(str(parameters[0]) if action == "part" else action)

    def action_part(self, method: str, arguments: list[object]) -> None:
        attrgetter(method)(self)(*arguments)

    def action_close(self) -> None:
        self.jobs.drop()
        self.shell.leave()

    def action_help(self) -> None:
        self.app.push_screen(Help(self, self.help_notes))

    def _title_line(self, width: int, height: int) -> list[Text]:
        left, right = self.title_text()
        if self.has_class("page"):
            right = self.look.text(("Esc", "key"), (" close", "muted"))
        return [title_bar(self.look, left, right, width)]


class Jobs:
    """Runs a screen's slow jobs off its thread, one after another, and redraws it after each."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._thinker = Thinker(frame)
        self._waiting: deque[tuple[Callable[[Control], Any], Callable[[Any], object] | None]] = deque()

    @property
    def busy(self) -> bool:
        return self._thinker.busy

    def add(self, job: Callable[[Control], Result], done: Callable[[Result], object] | None = None) -> None:
        if len(self._waiting) < LONGEST_QUEUE:
            self._waiting.append((job, done))
        self._frame.say("")
        self._start_next()

    def drop(self) -> None:
        self._waiting.clear()
        self._thinker.cancel()

    def tell(self, control: Control, callback: Callable[..., object], *arguments: Any) -> None:
        """From a job, call this on the screen's thread, and redraw. It replaces any earlier message."""
        self._thinker.tell(control, lambda: (self._frame.say(""), callback(*arguments), self._frame.redraw()))

    def on_compile(self, control: Control) -> Callable[[], None]:
        return lambda: self.tell(control, self._frame.say, COMPILING, "accent")

    def _start_next(self) -> None:
        if self.busy or not self._waiting:
            return
        job, done = self._waiting.popleft()

        def finish(result: Any) -> None:
            if self._frame.message == COMPILING:
                self._frame.say("")
            if done:
                done(result)
            self._start_next()
            self._frame.redraw()

        self._thinker.start(job, finish, failed=self._failed)

    def _failed(self, error: UserError) -> None:
        self._waiting.clear()
        self._frame.say(error, "bad")
        self._frame.redraw()
