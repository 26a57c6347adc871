"""The base of the glass box's screens and of the lessons: a frame, and a queue of slow jobs."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import Screen
from textual.widget import Widget

from ...ai.mcts.budget import Control
from ...games import UserError
from ...games.text import COMPILING, printable
from ..app import shell_of
from ..drawn import Lines, justified
from ..keys import Help, KeyFooter
from ..look import Look
from ..session.thinker import Thinker

Result = TypeVar("Result")

WIDEST = 150  # cells: on a wider terminal the page is centred
LONGEST_QUEUE = 64  # a key that is held down must not leave minutes of work behind


class Page(Screen[None]):
    """Top to bottom: a title, an introduction if there is one, the body, a status line and the keys."""

    AUTO_FOCUS = ""
    # The views' rules are here too: a lesson made from a view inherits rules from its first base only.
    DEFAULT_CSS = f"""
    Page {{ overflow: hidden hidden; align-horizontal: center; }}
    Page #title {{ dock: top; height: 1; }}
    Page #page {{ max-width: {WIDEST}; padding: 0 1; }}
    Page #body {{ height: 1fr; }}
    Page #heading, Page #status {{ height: 1; }}
    Page #side {{ width: 1fr; margin-left: 2; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "close", show=False, tooltip="Close this view"),
        Binding("question_mark", "help", "help", tooltip="This page"),
        Binding("q", "app.quit", "quit", show=False, tooltip="Quit"),
    ]
    NOTES: ClassVar[Sequence[tuple[str, str]]] = ()  # for the help page

    def __init__(self) -> None:
        super().__init__()
        self.message = ("", "plain")
        self._thinker = Thinker(self)
        self._jobs: deque[tuple[Callable[[Control], Any], Callable[[Any], object] | None]] = deque()
        self._intro = Lines(lambda width, _: self.intro_lines(width), id="intro")

    @property
    def look(self) -> Look:
        return shell_of(self).look

    @property
    def busy(self) -> bool:
        return self._thinker.busy

    # For subclasses.

    def title_text(self) -> Text:
        raise NotImplementedError

    def intro_lines(self, width: int) -> list[Text]:
        return []

    def compose_body(self) -> Iterable[Widget]:
        yield Lines(self.body_lines, id="body")

    def body_lines(self, width: int, height: int) -> Sequence[Text]:
        raise NotImplementedError

    def arrange_body(self, width: int, height: int) -> None:
        """The body has this much room."""

    def status_text(self) -> Text:
        return Text()

    def work(self, job: Callable[[Control], Result], done: Callable[[Result], object] | None = None) -> None:
        """Run `job` off the screen's thread, after those before it. Then call `done`, and redraw."""
        if len(self._jobs) < LONGEST_QUEUE:
            self._jobs.append((job, done))
        self.message = ("", "plain")
        if not self.busy:
            self._next_job()

    def drop_work(self) -> None:
        self._jobs.clear()
        self._thinker.cancel()

    def tell(self, control: Control, callback: Callable[..., object], *arguments: Any) -> None:
        """From a job, call this on the screen's thread, and redraw."""
        self._thinker.tell(control, lambda: (callback(*arguments), self.redraw()))

    def on_compile(self, control: Control) -> Callable[[], None]:
        return lambda: self.tell(control, self.say, COMPILING, "accent")

    def say(self, message: object, role: str = "plain") -> None:
        """Put plain text in the status line, until the next job."""
        self.message = (printable(message).replace("\n", " "), role)
        self.redraw()

    def redraw(self) -> None:
        for lines in self.query(Lines):
            lines.redraw()

    # Layout and keys.

    def compose(self) -> ComposeResult:
        yield Lines(self._title_line, id="title")
        with Vertical(id="page"):
            yield self._intro
            yield from self.compose_body()
            yield Lines(self._status_line, id="status")
        yield KeyFooter()

    def on_resize(self) -> None:
        self.arrange_parts()

    def arrange_parts(self) -> None:
        width = max(1, min(self.app.size.width, WIDEST) - 2)
        self._intro.styles.height = rows = len(self.intro_lines(width))
        self.arrange_body(width, max(1, self.app.size.height - 3 - rows))

    def on_unmount(self) -> None:
        self.drop_work()

    def action_close(self) -> None:
        self.drop_work()
        shell_of(self).leave()

    def action_help(self) -> None:
        self.app.push_screen(Help(self, self.NOTES))

    def _title_line(self, width: int, height: int) -> list[Text]:
        line = justified(
            Text(" ") + self.title_text(), self.look.text(("Esc", "key"), (" close ", "muted")), width
        )
        line.style = self.look.style("band")
        return [line]

    def _status_line(self, width: int, height: int) -> list[Text]:
        return [self.look.text(self.message) if self.message[0] else self.status_text()]

    def _next_job(self) -> None:
        if not self._jobs:
            return
        job, done = self._jobs.popleft()

        def finish(result: Any) -> None:
            if self.message[0] == COMPILING:
                self.message = ("", "plain")
            if done:
                done(result)
            if not self.busy:
                self._next_job()
            self.redraw()

        self._thinker.start(job, finish, failed=self._failed)

    def _failed(self, error: UserError) -> None:
        self._jobs.clear()
        self.say(error, "bad")
