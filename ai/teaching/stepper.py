"""Runs a search one phase at a time, and records what each phase did."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from ...games import IllegalMove
from ..mcts.report import formula
from ..mcts.slot import Slot
from ..mcts.snapshot import Child, Snapshot
from ..mcts.solver import UNKNOWN
from ..mcts.tree import ROOT
from ..mcts.uct import BACK_UP, EXPAND, SELECT, SIMULATE

if TYPE_CHECKING:
    from ..mcts.search import Search


class Count(NamedTuple):
    wins: float  # of the player who makes the move; a draw is half of one
    visits: int


@dataclass(frozen=True)
class Hop:
    """One move of a simulation's path."""

    move: Any
    mover: int
    options: tuple[Child, ...]  # every move of its position as selection saw them: this one, then by score
    parent_visits: int
    before: Count
    after: Count | None = None  # once it is backed up
    added: bool = False  # by expansion, not chosen by selection


class Appraisal(NamedTuple):
    """The parts of a leaf's reward, both for the first player."""

    value: float  # the network's
    playout: float
    lambda_: float  # the playout's share


@dataclass(frozen=True)
class Moment:
    """A simulation, just after one of its phases."""

    phase: int
    number: int  # from 1
    root_visits: int  # before this simulation
    formula: str
    c: float
    guided_playout: bool
    path: tuple[Hop, ...] = ()
    untried: int = 0  # moves without a visit where selection stopped
    ended: bool = False  # the game is over at the end of the path
    proven: bool = False  # the outcome at the end of the path is certain
    playout: tuple[Any, ...] = ()
    reward: float = 0.0  # the first player's
    appraisal: Appraisal | None = None  # where a network had a say in the reward

    @property
    def line(self) -> list[Any]:
        return [hop.move for hop in self.path]


def by_score(snapshot: Snapshot) -> list[Child]:
    """The moves in the order that selection prefers them. With no prior to go by, an untried one is first."""
    return sorted(snapshot.children, key=lambda child: -_preference(child, snapshot))


def _preference(child: Child, snapshot: Snapshot) -> float:
    if child.score is not None:
        return child.score
    # Among moves with priors, one without has not been opened yet.
    return -1.0 if snapshot.children[0].prior is not None else float("inf")


class Stepper:
    def __init__(self, search: "Search") -> None:
        self.search = search
        self.moment: Moment | None = None

    def step(self) -> None:
        search, last = self.search, self.moment
        if last is None or last.phase == BACK_UP:
            self.moment = None if search.finished else self._select()
        elif last.phase == SELECT:
            self.moment = self._extended(replace(last, phase=EXPAND), search.run_phase(EXPAND))
        elif last.phase == EXPAND:
            slot = search.run_phase(SIMULATE)
            moves = search.adapter.line(slot.line() + slot.trace.codes[: slot.trace.count])  # type: ignore
            proven, playout = slot.proof != UNKNOWN, moves[slot.depth :]
            reward = slot.reward - slot.bias
            self.moment = replace(last, phase=SIMULATE, playout=playout, reward=reward, proven=proven)
            if slot.open_ended:
                appraisal = Appraisal(slot.value, slot.playout_reward, search.settings.lambda_)
                self.moment = replace(self.moment, appraisal=appraisal)
        else:
            slot = search.run_phase(BACK_UP)
            path = (replace(hop, after=self._count(slot, depth)) for depth, hop in enumerate(last.path))
            self.moment = replace(last, phase=BACK_UP, path=tuple(path))

    def finish(self) -> None:
        """Complete a simulation that is half done, so that the search can run on."""
        for phase in range(self.moment.phase + 1, BACK_UP + 1) if self.moment else ():
            self.search.run_phase(phase)
        self.moment = None

    def _select(self) -> Moment:
        tree, settings = self.search.tree, self.search.settings
        visits = tree.nodes[ROOT].visits
        moment = Moment(SELECT, visits + 1, visits, formula(tree), settings.c, settings.playouts)
        moment = self._extended(moment, self.search.run_phase(SELECT))
        # Only the textbook stops for an untried move. A guided search goes on until the tree ends.
        there = None if settings.guided else self._options(moment.line)
        return replace(moment, untried=sum(not child.visits for child in there.children) if there else 0)

    def _extended(self, moment: Moment, slot: Slot) -> Moment:
        """With the hops that the last phase added. Counts change only in backup, so these are selection's."""
        search, path = self.search, list(moment.path)
        line = search.adapter.line(slot.line())
        for depth in range(len(path), slot.depth):
            there, step = self._options(line[:depth]), slot.path[depth]
            options = sorted(by_score(there) if there else (), key=lambda child: child.move != line[depth])
            visits, count = search.tree.nodes[step.node].visits, self._count(slot, depth)
            added = moment.phase == EXPAND
            path.append(Hop(line[depth], step.mover, tuple(options), visits, count, added=added))
        ended = bool(search.adapter.along(slot.line()).position.is_over())
        return replace(moment, path=tuple(path), ended=ended, proven=slot.proof != UNKNOWN)

    def _options(self, line: Any) -> Snapshot | None:
        try:
            return self.search.snapshot(line)
        except IllegalMove:  # a node shared by two lines may hold a move that superko forbids on one
            return None

    def _count(self, slot: Slot, depth: int) -> Count:
        step, tree = slot.path[depth], self.search.tree
        edge = tree.nodes[step.node].first + step.offset
        bias = slot.biases[edge] if slot.biases.length else 0.0
        return Count(tree.reward[edge] - bias, tree.visits[edge])
