"""Runs the compiled rules of every game, and then overruns an array on purpose."""

from mctsplay.games import create
from mctsplay.games.native import Random, compiled
from mctsplay.games.position import Moves, Trace


@compiled
def play_out(position, random, moves, trace):
    position.list_moves(moves)
    position.play(moves.codes[random.below(moves.count)])
    position.playout(random, moves, trace)


@compiled
def overrun(moves):
    moves.add(0)


sizes = [(1, 1), (1, 25), (25, 1), (2, 2), (9, 9), (25, 25)]
games = [create("go", size=size) for size in sizes] + [create("othello"), create("tictactoe")]
games += [create("gomoku", size=size, rules=rules) for size in sizes for rules in ("freestyle", "renju")]
for game in games:
    for seed in range(20):
        play_out(game.copy().position, Random(state=seed), Moves(), Trace())
for size in sizes:
    create("go", size=size).score()
print("in bounds")

try:
    overrun(Moves(count=len(Moves().codes)))
except IndexError:
    print("overrun caught")
