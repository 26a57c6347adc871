"""The trade-off view, on a position where the obvious move is not the best."""

from ...ai.teaching.experiments import hidden_win
from ...ai.teaching.lab import Lab
from ..glass.tradeoff import TradeOff
from .lesson import Lesson


class BriefTradeOff(TradeOff):
    NOTE_ROWS = (1, 2)  # the lesson's text needs the room


class LessonScreen(Lesson):
    TEXT = (
        "Each position is a bandit. A move's *UCT* is *Q*, the mean reward of its own n visits for the "
        "player who makes it, plus a *bonus* that shrinks as n grows."
    )
    TRY = "hold `Space`: each visit shrinks a bonus. `+` and `-` change c. Then `3`, twice."

    def __init__(self) -> None:
        super().__init__(BriefTradeOff, Lab(hidden_win(), sims=30))
