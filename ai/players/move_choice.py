"""What a player does with a finished search, beyond taking its favourite: pass or resign."""

from ...games import PASS, Game
from ..mcts.snapshot import Snapshot

# A pointless-looking move is still played if the search rates it this much above every other.
NEEDED_AFTER_ALL = 0.15

HOPELESS = 0.04
HOPELESS_MOVES = 3  # in a row, before resigning
ENOUGH_VISITS = 300


def considerate_move(game: Game, snapshot: Snapshot) -> str:
    pointless, best = game.pointless_moves(snapshot.move), snapshot.best
    if best is None or best.move not in pointless or best.proof:
        return snapshot.move
    others = [child for child in snapshot.children if child.move not in pointless]
    if not others:
        return best.move
    if best.move == PASS or [child.move for child in others] == [PASS] or game.throws_away(best.move):
        return others[0].move
    floor = best.merit - NEEDED_AFTER_ALL
    return next((child.move for child in others if child.q is None or child.merit >= floor), best.move)


def is_hopeless(game: Game, snapshot: Snapshot) -> bool:
    """Early on, and more so in a handicap game, the opponent still has every chance to go wrong."""
    played_enough = len(game.history) >= max(20, game.width * game.height * (0.6 if game.handicap else 0.35))
    best, chances = snapshot.best, snapshot.chances
    if best is None or chances is None or not played_enough:
        return False
    if best.proof:
        return best.proof.outcome == "loss" and (best.proof.plies or 99) > 6  # a near end is played out
    return chances < HOPELESS and snapshot.root_visits >= ENOUGH_VISITS
