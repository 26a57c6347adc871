"""Whole games over all sizes and rule sets. For the full run, set NUMBA_BOUNDSCHECK=1 as well."""

import contextlib
import random

import pytest

from mctsplay.ai.matches.contest import Contest
from mctsplay.ai.players.factory import create_player
from mctsplay.games import GAMES, PASS, BadOption, create
from mctsplay.sgf import Record, final_game, load, write_atomic

SPECS = (
    "uct:sims=3",
    "guided:sims=8",
    "guided:sims=3,playouts=off,priors=off",
    "level:1",
    "puct:sims=3",
    "policy",
)
LONGEST = 3  # moves for each point


def any_game(name, number, chance):
    """The sizes and rule sets come in turn, the smallest boards first."""
    kind, options = GAMES[name], {}
    if kind.sizes:
        options = {"size": kind.sizes[number // len(kind.rule_sets) % len(kind.sizes)]}
        options["rules"] = kind.rule_sets[number % len(kind.rule_sets)]
    if "handicap" in kind.option_names:
        options["komi"] = chance.choice([None, 0, -3, 6.5])
        with contextlib.suppress(BadOption):
            return create(name, **options, handicap=chance.choice([0, 0, 2, 4, 9]))
    return create(name, **options)


@pytest.mark.parametrize("name", GAMES)
def test_every_move_is_legal_and_every_game_reads_back_the_same(name, amount, tmp_path):
    chance = random.Random(name)
    for number in range(amount(12 if GAMES[name].sizes else 3, 1000)):
        game = any_game(name, number, chance)
        specs = [chance.choice(SPECS) for _ in range(2)]
        players = [create_player(spec + ",memory=1" * (":" in spec)) for spec in specs]
        for player in players:
            player.new_game(chance.getrandbits(32))
        contest, searching = Contest(game, Record.from_game(game, *specs)), 20 / (game.width * game.height)
        while contest.in_play:
            if len(game.history) > LONGEST * game.width * game.height:
                contest.play(PASS)
            elif chance.random() < searching:  # about as often on any board; random moves fill the rest
                contest.play(players[game.to_move].choose(game).move)
            else:
                contest.play(chance.choice(game.sensible_moves()))
        if contest.ending is None:
            contest.count()
        write_atomic(tmp_path / "game.sgf", contest.record().text())
        read = final_game(load(tmp_path / "game.sgf"))
        assert (read.history, read.board(), read.options) == (game.history, game.board(), game.options), (
            number
        )
        assert read.outcome() == game.outcome()
