"""Sentences, formulas and counts as lines of text."""

import re

from rich.console import Console
from rich.text import Text

from ..look import Look, Part, compact

LONGEST_LINE = 100  # longer ones are hard to read

TERMS = {  # for the help pages
    "wins/visits": "Of the simulations through a move, how many its player won",
    "Q": "Wins over visits, with a draw as half a win",
    "n, N": "The visits of a move, and of the position that it is made from",
    "bonus": "Large for a move with few visits. c scales it",
    "V": "In guided and puct, Q blended with RAVE, proofs and the like",
    "UCT": "Q or V, plus the bonus. Selection follows the highest",
    "P": "In guided, the prior: how likely the move looks beforehand",
    "true": "The result of the move if both sides then play perfectly",
}

_MEASURE = Console()


def glossary(*terms: str) -> list[tuple[str, str]]:
    return [(term, TERMS[term]) for term in terms]


def wrap(look: Look, width: int, *parts: Part) -> list[Text]:
    """A paragraph, of parts as `Look.text` takes them."""
    text = look.text(*parts)
    lines = text.wrap(_MEASURE, max(1, min(width, LONGEST_LINE)), no_wrap=False, overflow="fold")
    for line in lines:
        line.rstrip()
    return list(lines)


def prose(look: Look, width: int, text: str) -> list[Text]:
    """One of our own paragraphs, with `keys` in backticks and *terms* between stars."""
    roles = {"`": "key", "*": "strong"}
    pieces = re.split(r"(`[^`]+`|\*[^*]+\*)", text)
    parts = ((each[1:-1], roles[each[0]]) if odd % 2 else (each, "plain") for odd, each in enumerate(pieces))
    return wrap(look, width, *((look.math(each), role) for each, role in parts))


def tally(wins: float, visits: int) -> str:
    """Such as 4/6, 3.5/6 or 51.2k/100k."""
    return f"{f'{round(wins, 1):g}' if wins < 1000 else compact(wins)}/{compact(visits)}"
