"""A player's name and settings, as people type them: `uct:sims=5000,c=1.4`."""

from dataclasses import dataclass, field
from typing import Any, Self

from ...games import BadOption
from ..mcts.settings import READERS, Reader, number, read_options

DEFAULT_ENGINE = "uct"
ENGINES = ("uct",)  # presets of the one search
PROGRAMS = ("gtp", "pbrain")  # followed by a command line, not by settings

# The settings that each player takes.
SETTINGS: dict[str, dict[str, Reader]] = {
    **dict.fromkeys(ENGINES, READERS),
    "random": {"seed": READERS["seed"]},
    "flat": {name: READERS[name] for name in ("sims", "time", "seed")},
    "alphabeta": {"depth": number(1, 64, whole=True), "time": READERS["time"], "seed": READERS["seed"]},
}


@dataclass(frozen=True)
class Spec:
    name: str = DEFAULT_ENGINE
    options: dict[str, Any] = field(default_factory=dict)  # only those given, already checked
    command: str | None = None  # of another program

    @classmethod
    def parse(cls, text: str) -> Self:
        name, _, rest = (part.strip() for part in text.partition(":"))
        name = name.lower()
        if name in PROGRAMS:
            if not rest:
                raise BadOption(f"{name} needs a command after it, as in {name}:PROGRAM")
            return cls(name, command=rest)
        if name not in SETTINGS:
            known = [*SETTINGS, *(f"{program}:COMMAND" for program in PROGRAMS)]
            raise BadOption(f"there is no player {name!r}; choose from {', '.join(known)}")
        options = {}
        for item in filter(str.strip, rest.split(",")):
            setting, equals, value = (part.strip() for part in item.partition("="))
            if not equals:
                raise BadOption(f"write each setting of {name} as NAME=VALUE, not {item!r}")
            if setting.lower() in options:
                raise BadOption(f"{setting} is given twice in {text!r}")
            options[setting.lower()] = value
        return cls(name).with_options(**options)

    @property
    def searches(self) -> bool:
        """Whether this is our tree search, and so has a c."""
        return self.name in ENGINES

    def takes(self, setting: str) -> bool:
        return setting in SETTINGS.get(self.name, ())

    def with_options(self, **options: Any) -> Self:
        """A copy with these settings, as text or values. None removes one."""
        if self.command and options:
            raise BadOption(f"{self.name} takes no settings; put them in its command")
        read = read_options(self.options | options, SETTINGS.get(self.name, {}), self.name)
        return type(self)(self.name, read, self.command)

    def __str__(self) -> str:
        settings = ",".join(f"{name}={_text(value)}" for name, value in self.options.items())
        rest = self.command or settings
        return f"{self.name}:{rest}" if rest else self.name


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value).removesuffix(".0")
