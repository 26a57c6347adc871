"""Reads a node's children out of the tree, and chooses the move to play."""

import math
import random
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from ...games.native import F64, I16, I32, Array, Struct, compiled, kernel, struct
from ...games.position import MAX_MOVES
from .adapters import GameAdapter
from .guided import GuidedSimulation
from .puct import PuctSimulation
from .settings import Settings
from .snapshot import CREDIBLE_SHARE, Child
from .solver import describe, is_loss, is_win
from .tree import NO_NODE, UNKNOWN, Node, Tree, offset_of, ranked
from .uct import Simulation

LONGEST_LINE = 24


@struct
class Report(Struct):
    """By edge of one node."""

    values: Annotated[Array[F64], MAX_MOVES]
    bonuses: Annotated[Array[F64], MAX_MOVES]
    line_ends: Annotated[Array[I32], MAX_MOVES]
    lines: Annotated[Array[I16], MAX_MOVES * LONGEST_LINE]  # one after another


@kernel
def _main_edge(tree: Tree, node: Node) -> int:
    """The most visited edge, unless a proof outranks it; -1 if the node has nothing to show."""
    best = 0
    for offset in range(node.count):
        edge = node.first + offset
        proof = tree.proof_of(edge)
        if is_win(proof) or (node.proof != UNKNOWN and proof == node.proof):
            best = max(best, ranked(1e10 * proof + tree.visits[edge], offset))
        elif tree.visits[edge] and not is_loss(proof):
            q = tree.reward[edge] / tree.visits[edge]  # breaks a tie, as in the order of the children
            best = max(best, ranked(tree.visits[edge] + q / 2, offset))
    return node.first + offset_of(best) if best else -1


@compiled
def _fill(report: Report, simulation: Simulation, index: int) -> None:
    tree, end = simulation.tree, 0
    node = tree.nodes[index]
    for offset in range(node.count):
        edge = node.first + offset
        report.values[offset], report.bonuses[offset] = simulation.terms(node, edge)
        limit = end + LONGEST_LINE
        while edge >= 0 and end < limit:
            report.lines[end] = tree.move[edge]
            end += 1
            edge = -1 if tree.child[edge] == NO_NODE else _main_edge(tree, tree.nodes[tree.child[edge]])
        report.line_ends[offset] = end


def children_of(
    simulation: Simulation, index: int, adapter: GameAdapter, report: Any, codes: Callable[[], list[int]]
) -> list[Child]:
    """Most visited first. `codes` lists all the position's moves, for those that have no edge yet."""
    tree, children = simulation.tree, []
    node = tree.nodes[index]
    count, edges = node.count, slice(node.first, node.first + node.count)
    moves, visited, rewards = tree.move.data[edges], tree.visits.data[edges], tree.reward.data[edges]
    priors, proofs, biases, has_all_moves = [None] * count, [UNKNOWN] * count, [0.0] * count, False
    has_leads = isinstance(simulation, PuctSimulation) and simulation.gives_lead
    leads = simulation.tree.lead.data[edges] if has_leads else []
    understatement = 0.0
    if isinstance(simulation, GuidedSimulation):  # which may leave out moves for good
        understatement = 0.0 if has_leads else simulation.root_guide.understatement
        proofs, biases = simulation.tree.proof.data[edges], simulation.tree.bias.data[edges]
        priors = simulation.tree.prior.data[edges] if simulation.selects_with_priors() else priors
    else:
        has_all_moves = node.is_fully_expanded()
    if count:
        adapter.runnable(_fill)(report, simulation, index)
        ends = report.line_ends[:count]
        lines, start = report.lines[: ends[-1]], 0
        values, bonuses = report.values[:count], report.bonuses[:count]
        rows = zip(visited, rewards, biases, values, bonuses, priors, proofs, ends, strict=True)
        for visits, reward, bias, value, bonus, prior, proof, end in rows:
            pv, start = adapter.line(lines[start:end]), end
            q = min(max((reward - bias) / visits, 0.0), 1.0) if visits else None
            is_scored = visits or proof or prior is not None
            terms = (value, bonus, value + bonus) if is_scored else (None, None, None)
            known = describe(proof) if proof else None
            lead = leads[len(children)] / visits if leads and visits else None
            children.append(
                Child(pv[0], visits, q, *terms, prior, known, pv, bias / max(visits, 1), lead, understatement)
            )
        children.sort(key=lambda child: (-child.visits, -child.merit, -(child.prior or 0)))
    if not has_all_moves:
        for code in sorted(set(codes()).difference(moves)):
            pv = adapter.line([code])
            children.append(Child(pv[0], 0, None, None, None, None, None, None, pv))
    return children


def choose(children: Sequence[Child], settings: Settings, seed: int = 0) -> Child:
    """A proof outranks visits: the quickest win first, and a loss last and as late as can be."""
    if wins := [child for child in children if child.proof and child.proof.outcome == "win"]:
        return min(wins, key=lambda child: (_plies(child), -_promise(child)))
    unproven = [child for child in children if not child.proof]
    draw = next((child for child in children if child.proof and child.proof.outcome == "draw"), None)
    if not unproven:
        return draw or max(children, key=lambda child: (_plies(child), _promise(child)))
    best = _likeliest(unproven, settings, seed)
    return draw if draw and (best.q is None or best.merit < 0.5 or best.visits < draw.visits) else best


def draw_index(weights: Sequence[float], temperature: float, chance: random.Random) -> int:
    """With odds of each weight to the power 1 / `temperature`."""
    most = max(weights)
    return chance.choices(range(len(weights)), [(each / most) ** (1 / temperature) for each in weights])[0]


def _plies(child: Child) -> float:
    return (child.proof and child.proof.plies) or math.inf


def _promise(child: Child) -> float:
    """Among proofs of no known length, the prior tells which ends with the best score."""
    return (child.prior or 0) if _plies(child) == math.inf else 0


def _likeliest(children: list[Child], settings: Settings, seed: int) -> Child:
    most = children[0].visits
    if settings.temperature and most:
        visits = [child.visits for child in children]
        return children[draw_index(visits, settings.temperature, random.Random(seed))]
    if settings.final == "q":
        credible = (child for child in children if child.visits >= CREDIBLE_SHARE * most)
        return max(credible, key=lambda child: child.merit)
    return children[0]
