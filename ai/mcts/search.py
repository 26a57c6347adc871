"""A tree and the threads that grow it."""

import dataclasses
import secrets
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any

from ...games import BadOption, Game, Turn
from ...games.native import compiled, linked, relink
from ...games.position import codes_of
from .adapters import CompiledAdapter, GameAdapter, PythonGame, adapter_for
from .guided import Guide, GuidedSimulation
from .memory import Memory
from .puct import PuctSimulation, PuctTree
from .report import Report, children_of, choose
from .settings import MAX_SIMS, Settings, check_sims
from .snapshot import Snapshot
from .tree import NO_NODE, ROOT, UNKNOWN, GuidedTree, Params, TextbookTree
from .uct import BACK_UP, EXPAND, SELECT, SIMULATE, Simulation, Ucb1, run

NewGuide = Callable[[], Guide[Any]]

MOST_AT_ONCE = 256  # simulations under way
OPEN_ROOT, RUN = -1, -2  # tasks, beside the four phases


@compiled
def perform(simulation: Simulation, task: int) -> None:
    """The one way into the compiled search. With several, a game would wait for each to compile."""
    if task == RUN:
        run(simulation)
    elif task == OPEN_ROOT:
        simulation.open_root()
    elif task == SELECT:
        simulation.select()
    elif task == EXPAND:
        simulation.expand()
    elif task == SIMULATE:
        simulation.simulate(None)
    elif task == BACK_UP:
        simulation.back_up()


def new_simulations(adapter: GameAdapter, settings: Settings, new_guide: NewGuide) -> list[Simulation]:
    """As many as will be under way at once, on one new tree. Their classes decide what code is compiled."""
    count = min(settings.threads * (settings.batch if settings.network else 1), MOST_AT_ONCE)
    shared = {"formula": Ucb1(), "root": adapter.position}
    if not settings.guided:
        shared |= {"tree": TextbookTree()}
        return [linked(Simulation, **shared, position=adapter.scratch()) for _ in range(count)]
    kind, tree = (PuctSimulation, PuctTree) if settings.network else (GuidedSimulation, GuidedTree)
    shared |= {"tree": tree(), "root_guide": new_guide()}
    return [linked(kind, **shared, position=adapter.scratch(), guide=new_guide()) for _ in range(count)]


def is_compiled(game: Game, settings: Settings, new_guide: NewGuide) -> bool:
    simulations = new_simulations(adapter_for(game), dataclasses.replace(settings, batch=1), new_guide)
    return perform.is_ready(type(simulations[0]), int)


class Search:
    """One thread at a time may use it. On one thread, the seed fixes the tree however `run` is sliced."""

    def __init__(self, game: Game | PythonGame, settings: Settings, new_guide: NewGuide = Guide) -> None:
        self.adapter: GameAdapter = adapter_for(game)
        if not isinstance(game, Game):
            settings = dataclasses.replace(settings, threads=1)  # Python runs one at a time
            if settings.rave or settings.widening:
                raise BadOption("rave and widening need a compiled game")
        self._new_guide, threads = new_guide, settings.threads
        self._changing = threading.Lock()  # held while the tree changes, for the sake of `copy`
        self.simulations = new_simulations(self.adapter, settings, new_guide)
        self.tree = self.simulations[0].tree
        try:
            self._memory = Memory(self.tree, settings.memory)
        except (MemoryError, OSError):
            raise BadOption(f"this machine cannot set aside {settings.memory:,} MiB; lower memory") from None
        self._pool = ThreadPoolExecutor(threads - 1) if threads > 1 else None
        self._report = Report()
        self._clear()
        self.tune(settings)
        self._begin(secrets.randbits(32) if settings.seed is None else settings.seed)

    def tune(self, settings: Settings) -> None:
        """Follow a new c or budget. Any thread may call this, even during `run`."""
        self.settings = settings
        for name, *_ in Params._fields_:
            setattr(self.tree.params, name, getattr(settings, name))

    def move_to(self, game: Game, seed: int) -> None:
        """Search another position of the same game, keeping its part of the tree if reuse is on."""
        node = self._node_of(game) if self.settings.reuse and self.tree.nodes[ROOT].count else NO_NODE
        with self._changing:
            self.adapter = CompiledAdapter(game)
            if node == NO_NODE or self.adapter.position.is_over():
                self._clear()
            elif node != ROOT:
                self._memory.keep_below(node)
            self._begin(seed)

    def forget(self) -> None:
        """Empty the tree, before a `move_to` that must owe nothing to the past."""
        with self._changing:
            self._clear()

    def copy(self) -> "Search":
        """The same tree, to go on with on one thread. Any thread may call this, even during `run`."""
        with self._changing:
            settings = dataclasses.replace(
                self.settings, threads=1, seed=self.seed, memory=self._memory.mebibytes
            )
            twin = self._empty_twin(settings)
            twin._memory.copy_from(self._memory)
            theirs = twin.simulations[0]
            theirs.finished, theirs.random.state = self.sims, self.simulations[0].random.state
        return twin

    @property
    def sims(self) -> int:
        """Simulations since the root was set."""
        return sum(simulation.finished for simulation in self.simulations)

    @property
    def finished(self) -> bool:
        """Whether more simulations can tell nothing: the game is over, or its outcome is proven."""
        root = self.tree.nodes[ROOT]
        return self._over or root.proof != UNKNOWN or root.visits >= MAX_SIMS

    def run(self, sims: int) -> None:
        """Exactly this many more simulations, unless the search is finished first."""
        check_sims(sims)
        goal = self.sims + int(min(sims, MAX_SIMS - self.tree.nodes[ROOT].visits))
        while self.sims < goal and not self.finished:
            with self._changing:
                self._make_room()
                self._simulate(goal - self.sims)

    def run_phase(self, phase: int) -> Simulation:
        """One of `SELECT` to `BACK_UP`, which must come in order. The simulation shows what it did."""
        simulation = self.simulations[0]
        if phase == SELECT:
            self._make_room()
        if phase == SIMULATE and not self.settings.guided:
            simulation.simulate(simulation.trace)  # compiled, the textbook keeps no record of its playouts
        else:
            self._perform(simulation, phase)
        return simulation

    def snapshot(self, line: Sequence[Any] = (), seconds: float = 0.0, done: bool = True) -> Snapshot:
        """The root, or the position that a line of moves leads to from there."""
        if isinstance(line, str) or not isinstance(line, Iterable):
            raise BadOption(f"line must be a list of moves, not {line!r:.40}")
        adapter, index, codes = self.adapter, ROOT, self._root_codes.copy
        for move in line:
            index = self.child_of(index, adapter.code_of(move))
            adapter = adapter.after(move)
            codes = partial(codes_of, adapter.position)
        children = children_of(self.simulations[0], index, adapter, self._report, codes)
        return Snapshot(
            game=adapter.name,
            engine=self.settings.engine,
            formula=self.simulations[0].formula_text(),
            to_move=adapter.position.to_move,
            move=choose(children, self.settings, self.seed).move if children else None,
            children=tuple(children),
            root_visits=self.tree.nodes[index].visits,
            sims=self.sims,
            seconds=seconds,
            c=self.tree.params.c,
            budget_sims=self.settings.sims,
            budget_seconds=self.settings.time,
            nodes=self.tree.nodes_used[0] - ROOT,
            done=done,
        )

    def child_of(self, index: int, code: int) -> int:
        """The node that a move leads to, or NO_NODE."""
        return self._children(index).get(code, NO_NODE)

    def _children(self, index: int) -> dict[int, int]:
        node = self.tree.nodes[index]
        edges = slice(node.first, node.first + node.count)
        return dict(zip(self.tree.move.data[edges], self.tree.child.data[edges], strict=True))

    def _begin(self, seed: int) -> None:
        self.seed = self.tree.seed = seed
        self._over = self.adapter.position.is_over()
        self._root_codes: list[int] = []
        for number, simulation in enumerate(self.simulations):
            relink(simulation, "root", self.adapter.position)
            simulation.random.seed((seed + (number << 56)) % 2**64)
            simulation.finished = 0
        if not self._over:
            self._open_root()
        # A kept node that was first reached by another line may hold a move that superko forbids on this one.
        if self.tree.full or self._children(ROOT).keys() - self._root_codes:
            self._clear()
            self._open_root()

    def _clear(self) -> None:
        self._memory.clear(self.adapter.position.to_move)

    def _open_root(self) -> None:
        """Compile, if need be, and give a guided root all its moves."""
        self._perform(self.simulations[0], OPEN_ROOT)
        moves: Any = self.simulations[0].moves
        self._root_codes = moves.codes[: moves.count]

    def _empty_twin(self, settings: Settings) -> "Search":
        return Search(self.adapter.game, settings, self._new_guide)

    def _simulate(self, sims: int) -> None:
        """Up to this many."""
        self.tree.quota[0], self.tree.shared = sims, len(self.simulations) > 1
        self._on_threads(self._perform, self.simulations)

    def _on_threads(self, job: Callable[[Any], object], shares: Sequence[Any]) -> None:
        others = [self._pool.submit(job, share) for share in shares[1:]] if self._pool else []
        try:
            job(shares[0])
            for other in others:
                other.result()
        finally:
            wait(others)  # after an error too, none may still be at work

    def _perform(self, simulation: Simulation, task: int = RUN) -> None:
        self.adapter.runnable(perform)(simulation, task)

    def _make_room(self) -> None:
        if self.tree.full:
            self._memory.prune()

    def _node_of(self, game: Game) -> int:
        """The node of a position that follows from the root's, or NO_NODE."""
        old, index = self.adapter.game, ROOT
        assert isinstance(old, Game)
        if game.steps[: len(old.steps)] != old.steps:
            return NO_NODE
        position = type(old.position).from_buffer_copy(old.position)
        for step in game.steps[len(old.steps) :]:
            if index == NO_NODE or not isinstance(step, Turn) or step.color != position.to_move:
                return NO_NODE
            index = self.child_of(index, game.encode(step.move))
            position.play(game.encode(step.move))
        return index if bytes(position) == bytes(game.position) else NO_NODE  # komi, say, may have changed
