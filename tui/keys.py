"""Key bindings, and the footer and the help page that are built from them, and so stay true."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.keys import format_key
from textual.screen import ModalScreen, Screen

from .drawn import Drawn, Lines, justified, window
from .shell import shell_of

NAMES = {"enter": "Enter", "escape": "Esc", "space": "Space", "pageup": "PgUp", "pagedown": "PgDn"}
ALWAYS_SHOWN = ("question_mark", "q")


def key(keys: str, action: str, word: str = "", tip: str = "", show: bool = True, label: str = "") -> Binding:
    """`word` is for the footer, if `show`, and `tip` for the help. A key with no word is in neither.

    An action with a dot, such as `editor.delete`, is a method of that part of a Frame. The binding's `id`
    is the action's name, without any arguments.
    """
    name, _, arguments = action.removesuffix(")").partition("(")
    if "." in name and name != "app.quit":
        action = f"part({name!r}, [{arguments}])"
    return Binding(keys, action, word, show=show, key_display=label or None, tooltip=tip, id=name)


def pair(
    keys: tuple[str, str, str], action: str, word: str = "", tip: str = "", show: bool = True, by: int = 1
) -> tuple[Binding, Binding]:
    """`keys` are those that go on, those that go back, and a label for both. `{}` in the action is ±`by`."""
    on, back, label = keys
    return key(on, action.format(by), word, tip, show, label), key(back, action.format(-by))


def bindings(*groups: Binding | Iterable[Binding]) -> list[BindingType]:
    """In the order of the footer and the help. Of two for one key, the first wins."""
    return [each for group in groups for each in ([group] if isinstance(group, Binding) else group)]


def cursor_keys(action: str, arrows: bool = True) -> list[Binding]:
    """hjkl, and the arrows too on a screen that has no other use for them."""
    steps = {"h,left": (-1, 0), "j,down": (0, 1), "k,up": (0, -1), "l,right": (1, 0)}
    left, *others = ((keys if arrows else keys[0], f"{action}{step}") for keys, step in steps.items())
    label = "arrows hjkl" if arrows else "hjkl"
    return [key(*left, "cursor", "Move the cursor", False, label), *(key(*each) for each in others)]


HELP_KEY, QUIT_KEY = key("question_mark", "help", "help", "This page"), key("q", "app.quit", "quit", "Quit")
UP_DOWN, PAGES = ("down,j", "up,k", "↑↓"), ("pagedown", "pageup", "PgUp PgDn")
PLUS_MINUS = ("plus,equals_sign", "minus", "+ -")


class Key(NamedTuple):
    label: str
    binding: Binding
    enabled: bool


def keys_of(screen: Screen[Any]) -> list[Key]:
    """One entry for each described action, with its first key. Textual's own keys are left out."""
    found: dict[str, Key] = {}
    # The focused widget's keys come first, then the screen's own, then those that it inherits.
    owners = [owner for node in (screen.focused, screen, screen.app) for owner in type(node).__mro__]
    declared = [
        each.action
        for owner in owners
        for each in vars(owner).get("BINDINGS", ())
        if isinstance(each, Binding)
    ]
    places = {action: place for place, action in reversed(list(enumerate(declared)))}
    active = sorted(screen.active_bindings.values(), key=lambda each: places.get(each.binding.action, 0))
    for _, binding, enabled, _ in active:
        if binding.description and (binding.show or binding.tooltip) and binding.key != "ctrl+q":
            plain = NAMES.get(binding.key) or format_key(binding.key)
            label = binding.key_display or (plain if len(plain) == 1 else plain.title())
            found.setdefault(binding.action, Key(label, binding, enabled))
    return list(found.values())


def usual_word(binding: Binding) -> str | None:
    """A screen's own `footer_word` can fit a key's word to the moment, or with None leave it out."""
    return binding.description if binding.show else None


class KeyFooter(Drawn):
    """Shows as many keys as fit, in the order of the bindings. Each can be clicked."""

    DEFAULT_CSS = "KeyFooter { dock: bottom; height: 1; }"
    _ends: Sequence[tuple[int, str]] = ()  # the cell where each key's words end

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def draw(self, width: int, height: int) -> Sequence[Text]:
        word = getattr(self.screen, "footer_word", usual_word)
        words = {key: text for key in keys_of(self.screen) if key.enabled and (text := word(key.binding))}
        last = [key for name in ALWAYS_SHOWN for key in words if key.binding.key == name]
        keys = [key for key in words if key not in last]
        while keys and sum(len(f" {key.label} {words[key]} ") for key in keys + last) > width:
            keys.pop()
        line, self._ends = Text(style=self.look.style("band")), []
        for key in keys + last:
            line += self.look.keys((key.label, words[key]))
            self._ends.append((line.cell_len, key.binding.key))
        line.pad_right(width - line.cell_len)
        return [line]

    def on_click(self, event: events.Click) -> None:
        if key := next((key for end, key in self._ends if event.x < end), None):
            self.app.simulate_key(key)


class Help(ModalScreen[None]):
    """The keys of a screen, then any notes, as (term, meaning)."""

    DEFAULT_CSS = """
    Help { align: center middle; background: transparent; }
    Help Lines { width: 78; max-width: 100%; max-height: 100%; padding: 0 1;
                 border: round $primary; background: $background; }
    """
    BINDINGS = bindings(
        key("escape,question_mark,q,enter", "dismiss"),
        pair(UP_DOWN, "roll({})"),
        pair(("pagedown,space", "pageup", ""), "roll({})", by=10),
    )

    def __init__(self, screen: Screen[Any], notes: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__()
        keys = [
            (key.label, key.binding.tooltip or key.binding.description.capitalize())
            for key in keys_of(screen)
        ]
        self._entries = [*keys, *([("", ""), *notes] if notes else [])]
        self._first = 0

    def compose(self) -> ComposeResult:
        page = Lines(self._lines)
        page.border_title = "Keys"
        page.styles.height = len(self._entries) + 3
        yield page

    def action_roll(self, rows: int) -> None:
        self._first += rows
        self.query_one(Lines).redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_roll(2)

    def on_mouse_scroll_up(self) -> None:
        self.action_roll(-2)

    def _lines(self, width: int, height: int) -> list[Text]:
        look, room = shell_of(self).look, max(1, height - 1)
        indent = max(len(term) for term, _ in self._entries)
        lines = [
            look.text(((term * (number == 0)).rjust(indent), "key"), "  ", part)
            for term, meaning in self._entries
            for number, part in enumerate(textwrap.wrap(meaning, max(20, width - indent - 2)) or [""])
        ]
        self._first = window(self._first, None, len(lines), room)
        more = "↓ more" if self._first + room < len(lines) else ""
        return [
            *lines[self._first : self._first + room],
            justified(look.text((more, "accent")), look.text(("Esc", "key"), (" close", "muted")), width),
        ]
