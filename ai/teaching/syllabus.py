"""The lessons, in order. This module is light, so that the command line can list them."""

from typing import NamedTuple


class Topic(NamedTuple):
    name: str
    title: str
    question: str


TOPICS = (
    Topic("sampling", "Sampling", "How can random trials answer a hard question?"),
    Topic("bandits", "Bandits", "Try something new, or stay with what works?"),
    Topic("regret", "Regret", "Which way of choosing loses least in the long run?"),
    Topic("minimax", "Minimax", "Why not just look at every move?"),
    Topic("flat", "Flat Monte Carlo", "Why not just sample every move?"),
    Topic("phases", "The four phases", "How does the tree grow?"),
    Topic("uct", "The UCT formula", "Which move gets the next simulation?"),
    Topic("c", "What c does", "How much exploring is enough?"),
    Topic("guidance", "Guidance", "What does knowing the game add?"),
    Topic("networks", "Networks", "What does search add to a learned first impression?"),
)
