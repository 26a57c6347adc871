"""Runs a search one phase at a time, and records what each phase did."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from ...games import IllegalMove
from ..mcts.guided import GuidedSimulation
from ..mcts.puct import PuctSimulation
from ..mcts.snapshot import Child, Snapshot
from ..mcts.tree import ROOT, UNKNOWN, GuidedTree, Step
from ..mcts.uct import BACK_UP, EXPAND, SELECT, SIMULATE, Simulation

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
            self.moment = self._simulated(last, search.run_phase(SIMULATE))
        else:
            steps = search.run_phase(BACK_UP).path
            path = (replace(hop, after=self._count(steps[depth])) for depth, hop in enumerate(last.path))
            self.moment = replace(last, phase=BACK_UP, path=tuple(path))

    def finish(self) -> None:
        """Complete a simulation that is half done, so that the search can run on."""
        for phase in range(self.moment.phase + 1, BACK_UP + 1) if self.moment else ():
            self.search.run_phase(phase)
        self.moment = None

    def _select(self) -> Moment:
        tree, settings = self.search.tree, self.search.settings
        visits, formula = tree.nodes[ROOT].visits, self.search.simulations[0].formula_text()
        moment = Moment(SELECT, visits + 1, visits, formula, settings.c, settings.playouts)
        moment = self._extended(moment, self.search.run_phase(SELECT))
        # Only the textbook stops for an untried move. A guided search goes on until the tree ends.
        there = None if settings.guided else self._options(moment.line)
        return replace(moment, untried=sum(not child.visits for child in there.children) if there else 0)

    def _extended(self, moment: Moment, simulation: Simulation) -> Moment:
        """With the hops that the last phase added. Counts change only in backup, so these are selection's."""
        search, path = self.search, list(moment.path)
        line = search.adapter.line(simulation.line())
        for depth in range(len(path), simulation.depth):
            there, step = self._options(line[:depth]), simulation.path[depth]
            options = sorted(by_score(there) if there else (), key=lambda child: child.move != line[depth])
            visits, count = search.tree.nodes[step.node].visits, self._count(step)
            added = moment.phase == EXPAND
            path.append(Hop(line[depth], step.mover, tuple(options), visits, count, added=added))
        ended = bool(search.adapter.along(simulation.line()).position.is_over())
        return replace(moment, path=tuple(path), ended=ended, proven=simulation.proof != UNKNOWN)

    def _simulated(self, moment: Moment, simulation: Simulation) -> Moment:
        played = [simulation.trace.codes[index] for index in range(simulation.trace.count)]
        playout = self.search.adapter.line(simulation.line() + played)[simulation.depth :]
        reward = simulation.reward - (simulation.bias if isinstance(simulation, GuidedSimulation) else 0.0)
        if isinstance(simulation, PuctSimulation) and simulation.wants_value:
            appraisal = Appraisal(simulation.value, simulation.playout_reward, self.search.settings.lambda_)
            moment = replace(moment, appraisal=appraisal)
        proven = simulation.proof != UNKNOWN
        return replace(moment, phase=SIMULATE, playout=playout, reward=reward, proven=proven)

    def _options(self, line: Any) -> Snapshot | None:
        try:
            return self.search.snapshot(line)
        except IllegalMove:  # a node shared by two lines may hold a move that superko forbids on one
            return None

    def _count(self, step: Step) -> Count:
        tree = self.search.tree
        edge = tree.nodes[step.node].first + step.offset
        bias = tree.bias[edge] if isinstance(tree, GuidedTree) else 0.0
        return Count(tree.reward[edge] - bias, tree.visits[edge])
