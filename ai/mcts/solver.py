"""The solver, from Winands, Björnsson and Saito, "Monte-Carlo Tree Search Solver" (2008).

A proof is a certain outcome as a small number, ordered so that the player it belongs to wants the largest.
A quick win beats a slow one, which beats a draw, which beats a slow loss, which beats a quick one.
"""

from ...games.native import Array, kernel
from .snapshot import Proof
from .tree import UNKNOWN, GuidedTree, Node, Step

DRAW = 63
FAR = 61  # plies: this many or more, or not counted


@kernel
def win_in(plies: int) -> int:
    return 2 * DRAW - 1 - min(plies, FAR)


@kernel
def loss_in(plies: int) -> int:
    return 1 + min(plies, FAR)


@kernel
def is_win(proof: int) -> bool:
    return proof > DRAW


@kernel
def is_loss(proof: int) -> bool:
    return (proof > UNKNOWN) & (proof < DRAW)


@kernel
def plies_of(proof: int) -> int:
    """Of a win or a loss."""
    return win_in(0) - proof if is_win(proof) else proof - loss_in(0)


@kernel
def reward_of(proof: int) -> float:
    return 1.0 if proof > DRAW else 0.5 if proof == DRAW else 0.0


@kernel
def ended_with(reward: float) -> int:
    """The proof of a finished game, for the player who gets this reward."""
    return DRAW if reward == 0.5 else win_in(0) if reward > 0.5 else loss_in(0)


@kernel
def _shifted(proof: int, plies: int, same_player: bool) -> int:
    if not is_win(proof) and not is_loss(proof):
        return proof
    distance = FAR if plies_of(proof) == FAR else plies_of(proof) + plies
    return win_in(distance) if is_win(proof) == same_player else loss_in(distance)


@kernel
def one_move_earlier(proof: int, same_player: bool) -> int:
    """What a position's proof says of the move that led to it."""
    return _shifted(proof, 1, same_player)


@kernel
def one_move_later(proof: int, same_player: bool) -> int:
    """What a move's proof says of the position that it leads to."""
    return _shifted(proof, -1, same_player)


@kernel
def settle(tree: GuidedTree, node: Node) -> None:
    """Prove a node if its edges allow: one winning move proves a win, and anything less needs them all."""
    best, any_open = UNKNOWN, False
    for edge in range(node.first, node.first + node.count):
        best = max(best, tree.proof[edge])
        any_open |= tree.proof[edge] == UNKNOWN
    if is_win(best) or (not any_open and node.count == node.legal):
        node.proof = best
    elif not any_open:
        node.widen_at = 0  # the answer lies among the moves not yet opened


@kernel
def back_up_proof(tree: GuidedTree, path: Array[Step], length: int, proof: int, owner: int) -> None:
    """Carry a leaf's proof, which is for the player `owner`, as far up the path as it settles nodes."""
    for depth in range(length - 1, -1, -1):
        if proof == UNKNOWN:
            return
        step = path[depth]
        node = tree.nodes[step.node]
        tree.lock(node)
        tree.proof[node.first + step.offset] = one_move_earlier(proof, step.mover == owner)
        settle(tree, node)
        proof, owner = node.proof, step.mover
        tree.unlock(node)


def describe(proof: int) -> Proof | None:
    if proof in (UNKNOWN, DRAW):
        return Proof("draw", None) if proof == DRAW else None
    plies = plies_of(proof)
    return Proof("win" if is_win(proof) else "loss", plies if plies < FAR else None)
