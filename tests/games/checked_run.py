"""Runs each game's compiled rules, searches and count, and then overruns an array on purpose."""

import random

from mctsplay.ai import search
from mctsplay.games import Go, create
from mctsplay.games.native import compiled
from mctsplay.games.position import Moves

SIZES = [(1, 1), (1, 25), (25, 1), (2, 2), (9, 9), (25, 25)]
GAMES = [create("go", size=size) for size in SIZES] + [create("othello"), create("tictactoe")]
GAMES += [create("gomoku", size=size, rules=rules) for size in SIZES for rules in ("freestyle", "renju")]

# Every kind of search is compiled anew for each game, so settings vary where they can, and not engines.
ENGINES = [
    "guided:sims=150",
    "guided:sims=50,playouts=off,priors=off,rave=on,widening=off,expand=1",
    "guided:sims=50,level=2,transpositions=on",
    "puct:sims=4,batch=2,lambda=0.5,trust=0.5",
]


def positions(start):
    """The start, the middle and the last position of a random game."""
    game, chance = start.copy(), random.Random(1)
    while not game.is_over() and len(game.history) < game.width * game.height:
        game.play(chance.choice(game.sensible_moves()))
    moves = [turn.move for turn in game.history]
    return [start.after(moves[:count]) for count in sorted({0, len(moves) // 2, len(moves) - 1})]


@compiled
def overrun(moves):
    moves.add(0)


for start in GAMES:
    for game in positions(start):
        for engine in ENGINES:
            search(game, engine=engine, seed=1, memory=1)
        if isinstance(game, Go):
            game.score()  # which reads out the groups whose life is in doubt
for engine in ("uct", "guided"):  # two threads share a tree that fills up, and is pruned
    search(create("othello"), engine=engine, sims=30_000, threads=2, memory=1)
print("in bounds")

try:
    overrun(Moves(count=len(Moves().codes)))
except IndexError:
    print("overrun caught")
