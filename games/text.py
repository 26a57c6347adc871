"""Text for people. Outside text, such as names, comments and paths, must not act on a terminal."""

import re

COMPILING = "Compiling the engine (first run only)…"
MOST_POINTS = 100_000  # a stored lead beyond this is damaged

# Control characters but the line feed, the marks that reorder text, and halves of surrogate pairs.
_UNSAFE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """The text without control characters. Pass it on as `rich.text.Text`, never as markup."""
    return _UNSAFE.sub("", str(text).replace("\t", " "))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def lead_text(black_lead: float) -> str:
    """In the style of a result, such as `B+3.5`."""
    size = abs(round(black_lead, 1))
    return f"{'B' if black_lead > 0 else 'W'}+{size:.1f}" if size else "even"
