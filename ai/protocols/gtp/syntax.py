"""GTP's arguments and its error replies."""

import math
import re
import sys

from ....games import BLACK, WHITE, UserError
from ....games.text import printable

COLOR_NAMES = {"b": BLACK, "black": BLACK, "w": WHITE, "white": WHITE}


class Failure(UserError):
    """The message is the reply. The specification fixes the words of several."""


def remark(text: str) -> None:
    """What a reply has no room for goes to standard error, which controllers show or log."""
    print(printable(text), file=sys.stderr)


def syntax_error() -> Failure:
    return Failure("syntax error")


def color(word: str) -> int:
    if word.lower() not in COLOR_NAMES:
        raise syntax_error()
    return COLOR_NAMES[word.lower()]


def is_integer(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,10}", word))


def integer(word: str) -> int:
    if not is_integer(word):
        raise syntax_error()
    return int(word)


def real(word: str) -> float:
    try:
        if math.isfinite(value := float(word)):
            return value
    except ValueError:
        pass
    raise syntax_error()


def vertex(word: str) -> str:
    """It may yet be off the board."""
    if not re.fullmatch(r"pass|[a-z][0-9]{1,2}", word.lower()):
        raise syntax_error()
    return word.lower()
