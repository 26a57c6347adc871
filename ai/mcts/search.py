"""A tree and the threads that grow it."""

import dataclasses
import secrets
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from numbers import Real
from typing import Any, NamedTuple, TypeVar

from ...games import BadOption, Game, Turn
from ...games.native import bind
from ...games.position import codes_of
from . import loop
from . import uct as phases
from .adapters import CompiledAdapter, GameAdapter, PythonGame, adapter_for
from .guided import Guide
from .memory import Memory
from .report import Report, children_of, choose, formula
from .settings import MAX_SIMS, Settings
from .slot import Slot
from .snapshot import Snapshot
from .solver import UNKNOWN
from .tree import NO_NODE, ROOT, Tuning

Result = TypeVar("Result")

MOST_SLOTS = 256


class Worker(NamedTuple):
    """What one thread simulates with."""

    slot: Slot
    position: Any
    guide: Guide | None


class Search:
    """One thread at a time may use it. On one thread, the seed fixes the tree however `run` is sliced."""

    def __init__(
        self, game: Game | PythonGame, settings: Settings, new_guide: Callable[[], Guide | None] = Guide
    ) -> None:
        self.adapter: GameAdapter = adapter_for(game)
        if not isinstance(game, Game):
            settings = dataclasses.replace(settings, threads=1)  # Python runs one at a time
            if settings.rave or settings.widening:
                raise BadOption("rave and widening need a compiled game")
        self._new_guide, threads = new_guide, settings.threads
        self._changing = threading.Lock()  # held while the tree changes, for the sake of `copy`
        try:
            self._memory = Memory(settings.memory, settings.guided)
        except (MemoryError, OSError):
            raise BadOption(f"this machine cannot set aside {settings.memory:,} MiB; lower memory") from None
        self.tree = self._memory.tree
        self.tree.shared = threads > 1
        slots = min(threads * (settings.batch if settings.network else 1), MOST_SLOTS)
        self._guide, *guides = (new_guide() if settings.guided else None for _ in range(slots + 1))
        self.workers = [Worker(Slot(), self.adapter.scratch(), guide) for guide in guides]
        for worker in self.workers if settings.guided else ():
            bind(worker.slot.biases, self._memory.edges["bias"])
        self._pool = ThreadPoolExecutor(threads - 1) if threads > 1 else None
        self._report = Report()
        self._clear()
        self.tune(settings)
        self._begin(secrets.randbits(32) if settings.seed is None else settings.seed)

    def tune(self, settings: Settings) -> None:
        """Follow a new c or budget. Any thread may call this, even during `run`."""
        self.settings = settings
        for name, *_ in Tuning._fields_:
            setattr(self.tree.tuning, name, getattr(settings, name))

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
            slot = twin.workers[0].slot
            slot.finished, slot.random.state = self.sims, self.workers[0].slot.random.state
        return twin

    @property
    def sims(self) -> int:
        """Simulations since the root was set."""
        return sum(worker.slot.finished for worker in self.workers)

    @property
    def finished(self) -> bool:
        """Whether more simulations can tell nothing: the game is over, or its outcome is proven."""
        root = self.tree.nodes[ROOT]
        return self._over or root.proof != UNKNOWN or root.visits >= MAX_SIMS

    def run(self, sims: int) -> None:
        """Exactly this many more simulations, unless the search is finished first."""
        if not (isinstance(sims, Real) and sims >= 0 and min(sims, MAX_SIMS) % 1 == 0):
            raise BadOption(f"sims must be a whole number, 0 or more, not {sims!r:.40}")
        goal = self.sims + int(min(sims, MAX_SIMS - self.tree.nodes[ROOT].visits))
        while self.sims < goal and not self.finished:
            with self._changing:
                self._make_room()
                self._simulate(goal - self.sims)

    def run_phase(self, phase: int) -> Slot:
        """One of `phases.SELECT` to `BACK_UP`, which must come in order. The slot shows what it did."""
        if phase == phases.SELECT:
            self._make_room()
        slot, position, guide = worker = self.workers[0]
        if guide is None:  # compiled, the textbook keeps no record of its playouts
            loop.run.python(
                phase, phase, self.tree, slot, self.adapter.position, position, None, None, slot.trace
            )
        else:
            self._work(worker, phase, phase)
        return slot

    def snapshot(self, line: Sequence[Any] = (), seconds: float = 0.0, done: bool = True) -> Snapshot:
        """The root, or the position that a line of moves leads to from there."""
        if isinstance(line, str) or not isinstance(line, Iterable):
            raise BadOption(f"line must be a list of moves, not {line!r:.40}")
        adapter, index, codes = self.adapter, ROOT, self._root_codes.copy
        for move in line:
            index = self.child_of(index, adapter.code_of(move))
            adapter = adapter.after(move)
            codes = partial(codes_of, adapter.position)
        children = children_of(self.tree, self.workers[0].slot, index, adapter, self._report, codes)
        return Snapshot(
            game=adapter.name,
            engine=self.settings.engine,
            formula=formula(self.tree),
            to_move=adapter.position.to_move,
            move=choose(children, self.settings, self.seed).move if children else None,
            children=tuple(children),
            root_visits=self.tree.nodes[index].visits,
            sims=self.sims,
            seconds=seconds,
            c=self.tree.tuning.c,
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
        self.seed = self.tree.mood = seed
        self._over = self.adapter.position.is_over()
        self._root_codes: list[int] = []
        for number, worker in enumerate(self.workers):
            worker.slot.random.seed((seed + (number << 56)) % 2**64)
            worker.slot.finished = 0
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
        self._work(self.workers[0], loop.OPEN_ROOT, loop.OPEN_ROOT)
        moves: Any = self.workers[0].slot.moves
        self._root_codes = moves.codes[: moves.count]

    def _empty_twin(self, settings: Settings) -> "Search":
        return Search(self.adapter.game, settings, self._new_guide)

    def _simulate(self, sims: int) -> None:
        """Up to this many."""
        self.tree.quota[0] = sims
        self._on_threads(self._work, self.workers)

    def _on_threads(self, job: Callable[[Any], Result], shares: Sequence[Any]) -> list[Result]:
        others = [self._pool.submit(job, share) for share in shares[1:]] if self._pool else []
        try:
            return [job(shares[0]), *(other.result() for other in others)]
        finally:
            wait(others)  # after an error too, none may still be at work

    def _work(self, worker: Worker, first: int = phases.SELECT, last: int = phases.BACK_UP) -> None:
        (slot, position, guide), run = worker, self.adapter.runnable(loop.run)
        run(first, last, self.tree, slot, self.adapter.position, position, self._guide, guide, None)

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
