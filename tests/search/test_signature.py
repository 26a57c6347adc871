"""Search signatures: a digest of the tree that each seeded search grows, and of the move that it picks.

A change that only rearranges code must leave them all as they are. A change that is meant to alter play comes
with a match result, and pins the new digests, which the failing tests show.
"""

import hashlib
import zlib

import pytest

from mctsplay.ai import new_search
from mctsplay.ai.teaching.nim import Nim
from mctsplay.games import Go, Gomoku, Othello, TicTacToe

POSITIONS = {
    "go": lambda: Go(9).after(["E5", "C3"]),
    "handicap": lambda: Go(13, handicap=4),
    "japanese": lambda: Go(5, rules="japanese").after(["C3", "C2", "B2", "D3", "D2", "pass"]),
    "othello": lambda: Othello().after(["d3"]),
    "gomoku": lambda: Gomoku().after(["h8", "h9"]),
    "tictactoe": lambda: TicTacToe().after(["b2"]),
    "nim": lambda: Nim(14),
}

# By position, engine and simulations.
SIGNATURES = {
    ("go", "uct", 2000): "6d3b62f4fe20",
    ("go", "guided", 1000): "eeb7413a5d31",
    ("go", "puct", 80): "97324463bbda",
    ("go", "puct:lambda=0.3,trust=0.5,solver=on,rave=on,batch=4", 80): "e34544376cd6",
    ("go", "guided:level=2", 200): "bbb3c060ce60",
    ("go", "guided:caution=0.4", 500): "18eb466c557c",
    ("go", "guided:priors=off,playouts=off", 500): "83dced80801a",
    ("go", "guided:priors=off,rave=off", 500): "73a372fe3843",
    ("handicap", "uct", 500): "2b7342f8db27",
    ("handicap", "guided", 500): "9c55618f411f",
    ("handicap", "puct:lambda=0.5", 40): "dd3c6ae4f409",
    ("japanese", "uct", 3000): "22b231525dfb",
    ("japanese", "guided", 2000): "7042e8771c3b",
    ("japanese", "puct:solver=on", 150): "cc76a04c2f99",
    ("othello", "uct", 3000): "cd2d5cce37d7",
    ("othello", "guided", 2000): "c3838c8acbc6",
    ("othello", "puct", 100): "45892300185b",
    ("othello", "puct:lambda=0.8,trust=0.7,solver=on", 100): "efa19491081a",
    ("othello", "guided:level=3,whim=0.3", 300): "45425c96d3e4",
    ("othello", "guided:temperature=1", 300): "b9c9817d183d",
    ("othello", "uct:memory=1", 60_000): "65efef34e52e",  # so little memory that the tree is pruned
    ("othello", "guided:memory=1", 20_000): "cb6bc5b9fb67",
    ("othello", "uct:threads=2,parallel=root", 1000): "2f9e8975de75",
    ("othello", "guided:threads=2,parallel=leaf", 200): "2a8a7012de8d",
    ("gomoku", "uct", 3000): "4628fbb923a8",
    ("gomoku", "guided", 1000): "e4ec51184e60",
    ("gomoku", "puct", 50): "4ef9c58853a8",
    ("gomoku", "puct:lambda=0.45,trust=0.35,solver=on,widening=on", 50): "55680eb1b704",
    ("gomoku", "guided:level=1", 200): "2ed3313d2056",
    ("tictactoe", "uct", 5000): "85b064eb21b6",
    ("tictactoe", "guided", 5000): "f5ccea023eab",
    ("tictactoe", "puct", 200): "a9cae886660a",
    ("nim", "uct", 300): "7455f33aec56",
    ("nim", "guided", 300): "7676c80703da",
    ("nim", "puct", 100): "45dc05fc7305",
}

# Likewise, for a tree that is kept while two moves are played.
AFTER_REUSE = {
    ("go", "guided", 1000): "cbd66d0a843b",
    ("othello", "uct:reuse=on", 2000): "da9149bca97f",
    ("othello", "guided", 1000): "4b6f1333456e",
    ("gomoku", "guided", 1000): "0ddaf1a9766d",
    ("othello", "puct", 100): "1d4b65aa46a0",
}


def scrambled(game):
    """An evaluator that gives the same answers on every processor, as a real network does not."""
    moves = game.legal_moves()
    state = zlib.crc32(repr((moves, game.to_move)).encode())
    priors = [1 + (zlib.crc32(str(move).encode(), state) % 8) ** 2 for move in moves]
    return priors, (32 + state % 64) / 128


def searched(game, engine, sims):
    search = new_search(game, engine=engine, evaluator=scrambled if "puct" in engine else None, seed=7)
    search.run(sims)
    return search


def signature(search):
    root = search.snapshot()
    facts = [root.move, root.sims, root.root_visits, root.nodes]
    for child in root.children + search.snapshot([root.move]).children:
        numbers = (child.q, child.bias, child.value, child.bonus, child.prior)
        rounded = [None if number is None else round(number, 4) + 0.0 for number in numbers]
        facts.append((child.move, child.visits, rounded, str(child.proof), child.pv))
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


@pytest.mark.parametrize(("position", "engine", "sims"), SIGNATURES)
def test_a_seeded_search_keeps_its_signature(position, engine, sims):
    assert signature(searched(POSITIONS[position](), engine, sims)) == SIGNATURES[position, engine, sims]


def searched_twice(game, engine, sims):
    search = searched(game, engine, sims)
    search.move_to(game.after(search.snapshot().pv[:2]), seed=8)
    search.run(sims)
    return search


@pytest.mark.parametrize(("position", "engine", "sims"), AFTER_REUSE)
def test_a_reused_tree_keeps_its_signature(position, engine, sims):
    search = searched_twice(POSITIONS[position](), engine, sims)
    assert search.snapshot().root_visits > sims
    assert signature(search) == AFTER_REUSE[position, engine, sims]
