"""Whole-game review: each side's chances after every move, the mistakes, and what was better."""

from .findings import Mistake, Review
from .notes import (
    clear,
    is_suggestion,
    own_comment,
    review_comment,
    set_own_comment,
    store,
    stored,
    without_review,
)
from .reviewer import MIN_LOSS, Reviewer

__all__ = [
    "MIN_LOSS", "Mistake", "Review", "Reviewer",
    "clear", "is_suggestion", "own_comment", "review_comment", "set_own_comment", "store", "stored",
    "without_review",
]  # fmt: skip
