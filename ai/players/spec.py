"""A player's name and settings, as people type them: `uct:sims=5000,c=1.4`."""

import math
from dataclasses import dataclass, field
from typing import Any, Self

from ...games import BadOption
from ..mcts.settings import NETWORK_SETTINGS, READERS, Reader, number, read_options
from ..networks.library import from_anywhere

DEFAULT_ENGINE = "guided"
ENGINES = ("guided", "puct", "uct")  # presets of the one search
PROGRAMS = ("gtp", "pbrain")  # followed by a command line, so their settings go first: `gtp,time=2:COMMAND`

_SEARCH = READERS | {"level": number(1, 10, whole=True)}
_PLAIN_SEARCH = {name: read for name, read in _SEARCH.items() if name not in NETWORK_SETTINGS}

# The settings that each player takes.
SETTINGS: dict[str, dict[str, Reader]] = {
    "guided": _PLAIN_SEARCH,
    "puct": {name: read for name, read in _SEARCH.items() if name != "parallel"},
    "uct": _PLAIN_SEARCH,
    "policy": {name: READERS[name] for name in ("net", "temperature", "seed")},
    "random": {"seed": READERS["seed"]},
    "flat": {name: READERS[name] for name in ("sims", "time", "seed")},
    "alphabeta": {"depth": number(1, 64, whole=True), "time": READERS["time"], "seed": READERS["seed"]},
    "gtp": {**dict.fromkeys(("time", "timeout"), READERS["time"]), "sims": READERS["sims"]},
    "pbrain": {
        **dict.fromkeys(("time", "timeout"), READERS["time"]),
        **dict.fromkeys(("nodes", "depth"), READERS["sims"]),
    },
}


@dataclass(frozen=True)
class Spec:
    name: str = DEFAULT_ENGINE
    options: dict[str, Any] = field(default_factory=dict)  # only those given, already checked
    command: str | None = None  # of another program

    @classmethod
    def parse(cls, text: str) -> Self:
        if not isinstance(text, str):
            raise BadOption(f"name an engine or player in text, such as 'uct:sims=5000', not {text!r:.60}")
        name, _, rest = (part.strip() for part in text.partition(":"))
        name, command = name.lower(), None
        program, _, limits = (part.strip() for part in name.partition(","))
        if program in PROGRAMS:
            if not rest:
                raise BadOption(f"{program} needs a command after it, as in {program}:PROGRAM")
            name, command, rest = program, rest, limits
        if name == "level":
            name, rest = "guided", f"level={rest}"
        if name not in SETTINGS:
            known = [*(f"{each}:COMMAND" if each in PROGRAMS else each for each in SETTINGS), "level:N"]
            raise BadOption(f"there is no player {name!r}; choose from {', '.join(known)}")
        options = {}
        for item in filter(str.strip, rest.split(",")):
            setting, equals, value = (part.strip() for part in item.partition("="))
            if not equals and list(options)[-1:] == ["net"]:  # a comma in the file's name
                options["net"] += f",{item}"
                continue
            if not equals:
                raise BadOption(f"write each setting of {name} as NAME=VALUE, not {item!r}")
            if setting.lower() in options:
                raise BadOption(f"{setting} is given twice in {text!r}")
            options[setting.lower()] = value
        return cls(name, command=command).with_options(**options)

    @property
    def searches(self) -> bool:
        """Whether this is our tree search, and so has a c."""
        return self.name in ENGINES

    def takes(self, setting: str) -> bool:
        """Whether the setting bears on its play. Another program's `sims` is only for analysis."""
        return setting in SETTINGS.get(self.name, ()) and not (self.command and setting == "sims")

    def with_options(self, /, **options: Any) -> Self:
        """A copy with these settings, as text or values. None removes one."""
        read = read_options(self.options | options, SETTINGS.get(self.name, {}), self.name)
        return type(self)(self.name, read, self.command)

    def for_play(self) -> Self:
        """With only as much of a GTP program's budget for analysis as the protocol can set for a move."""
        time = self.options.get("time")
        return self.with_options(sims=None, time=time and math.ceil(time)) if self.name == "gtp" else self

    def anywhere(self) -> Self:
        """The same player from any working folder."""
        net = self.options.get("net")
        return self.with_options(net=from_anywhere(net)) if net else self

    def __str__(self) -> str:
        if self.name == "guided" and "level" in self.options:
            rest = str(self.with_options(level=None)).partition(":")[2]
            return f"level:{self.options['level']}" + (rest and f",{rest}")
        settings = ",".join(f"{name}={_text(value)}" for name, value in self.options.items())
        if self.command:
            return f"{self.name},{settings}:{self.command}" if settings else f"{self.name}:{self.command}"
        return f"{self.name}:{settings}" if settings else self.name


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value).removesuffix(".0" * isinstance(value, float))
