"""A move's value, bonus and score as digits that add up."""

from .snapshot import Child


def written_terms(child: Child, digits: int) -> tuple[str, str, str] | None:
    """None if the move has no score yet.

    The bonus takes up the rounding, so that a value still reads as Q does, and the scores keep their order.
    """
    if child.value is None or child.score is None:
        return None
    value, score = round(child.value, digits), round(child.score, digits)
    return f"{value:.{digits}f}", f"{score - value:.{digits}f}", f"{score:.{digits}f}"
