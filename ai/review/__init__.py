"""Whole-game review: each side's chances after every move, the mistakes, and what was better."""

from .findings import Mistake, Review
from .notes import (
    clear,
    holds_same_games,
    is_suggestion,
    own_comment,
    review_comment,
    set_own_comment,
    store,
    stored,
)
from .reviewer import Reviewer

__all__ = [
    "Mistake",
    "Review",
    "Reviewer",
    "clear",
    "holds_same_games",
    "is_suggestion",
    "own_comment",
    "review_comment",
    "set_own_comment",
    "store",
    "stored",
]  # fmt: skip
