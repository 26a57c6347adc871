"""One search, held open so that people can run it, tune it and look inside."""

import contextlib
import dataclasses
import itertools
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ...games import BadOption, Game, IllegalMove
from ..api import new_search
from ..mcts.adapters import BrokenGame, check_game
from ..mcts.budget import Control
from ..mcts.settings import Settings, check_sims
from ..mcts.snapshot import Child, Snapshot
from ..mcts.tree import ROOT
from ..networks.file import has_network
from ..players.engine import Engine
from ..players.presets import settings_for
from ..players.spec import Spec
from .positions import AnyGame, after, title_of
from .stepper import Moment, Stepper

if TYPE_CHECKING:
    from ..mcts.search import Search
    from ..networks.evaluator import NetworkEvaluator

MOST_SAMPLES = 200  # of the history; beyond that, every other one is dropped
SLICE, SLOW_SLICE = 250, 10  # simulations between chances to stop; a network and a Python game are slow


class Sample(NamedTuple):
    sims: int
    visits: tuple[int, ...]  # of the root's edges, which keep their order


class Shares(NamedTuple):
    """How some moves' shares of the root's visits have changed."""

    sims: tuple[int, ...] = ()
    moves: tuple[tuple[Any, tuple[float, ...]], ...] = ()


def usual_sims(spec: Spec, game: AnyGame) -> int:
    """For a view's own search: the default budget, which is smaller with a large network."""
    return settings_for(spec.with_options(sims=None, time=None, level=None), game).sims or 1


class Lab:
    """Making one is instant: the slow start is in `open`, or its first use.

    A thread holds `lock` while it uses one.
    """

    def __init__(
        self,
        game: AnyGame,
        spec: Spec | None = None,
        *,
        sims: int = 0,
        engines: Sequence[Engine] = (),
    ) -> None:
        """It starts with the tree that one of `engines` has for this position, or else runs `sims`."""
        check_game(game)
        check_sims(sims)
        if not isinstance(spec, Spec | None):
            raise BadOption(f"spec must be a Spec, such as Spec.parse('uct:c=1'), not {spec!r:.40}")
        self.game, self.lock = after(game, ()), threading.Lock()
        self.spec = spec or Spec("uct")
        self._seed = self.spec.options.get("seed", secrets.randbelow(1000))
        self._first_sims, self._engines = sims, engines
        self._stepper: Stepper | None = None
        self._samples: list[Sample] = []
        self._stride = 1  # simulations between samples
        self._seconds = 0.0  # spent in `run`

    def open(self, control: Control | None = None, on_compile: Callable[[], None] | None = None) -> None:
        """Make the search, unless there is one."""
        if self._stepper:
            return
        engines, self._engines = self._engines, ()
        for engine in engines:
            assert isinstance(self.game, Game)
            if search := engine.copy_of_tree(self.game):
                self.spec = engine.spec
                self._begin(search)
                return
        search = self.new_search(self.game, on_compile)
        search.tune(dataclasses.replace(search.settings, sims=None))  # it runs for as long as it is asked to
        self._begin(search)
        sims, self._first_sims = self._first_sims, 0
        self.run(sims, control)

    def new_search(self, game: AnyGame, on_compile: Callable[[], None] | None = None) -> "Search":
        """An empty tree for any position of the game, with this lab's settings."""
        spec = self.spec.with_options(threads=1, seed=self._seed, time=None, level=None)
        spec = dataclasses.replace(spec, name=settings_for(self.spec, game).engine)  # a level may choose it
        if spec.takes("batch"):  # so that the next simulation is the one that the formula points to
            spec = spec.with_options(batch=1)
        if isinstance(game, Game):
            Engine(spec).prepare(game, on_compile)
            return new_search(game, engine=str(spec))
        search = new_search(game, engine=str(spec))
        legal = search.adapter.position.legal
        if legal and not _equal(search.adapter.line([0])[0], legal[0]):
            raise BrokenGame(
                f"{title_of(game)}.legal_moves() must return moves that equal their own copies, "
                "such as numbers, strings or tuples"
            )
        return search

    def restart(self, spec: Spec | None = None, *, reseed: bool = False) -> None:
        """Drop the tree. The next `open` makes an empty one."""
        self.spec, self._stepper = spec or self.spec, None
        self._seed += reseed

    def next_engine(self) -> None:
        names = ["uct", "guided", *["puct"] * (isinstance(self.game, Game) and has_network(self.game))]
        self.restart(Spec(dict(itertools.pairwise(names)).get(self.settings.engine, names[0])))

    def policy(self) -> dict[str, float] | None:
        """What the search's network makes of the moves on its own, if it has one."""
        network, game = self._network(), self.game
        return network.policy(game)[0] if network and isinstance(game, Game) else None

    def ownership(self) -> dict[str, float] | None:
        """Who will own each point, if the search's network is one that knows the score."""
        network, game = self._network(), self.game
        return network.ownership(game) if network and network.gives_lead and isinstance(game, Game) else None

    def _network(self) -> "NetworkEvaluator | None":
        if not (self.settings.network and isinstance(self.game, Game)) or self.game.is_over():
            return None
        from ..networks.evaluator import NetworkEvaluator  # which imports NumPy

        return NetworkEvaluator(self.game, self.settings.net)

    @property
    def search(self) -> "Search":
        return self._opened().search

    @property
    def moment(self) -> Moment | None:
        """The last phase that was stepped through, unless the search has run on since."""
        return self._stepper.moment if self._stepper else None

    @property
    def settings(self) -> Settings:
        return self.search.settings if self._stepper else settings_for(self.spec, self.game)

    @property
    def visits(self) -> int:
        return self.search.tree.nodes[ROOT].visits

    def next_choice(self) -> Child | None:
        """The move that selection's own code takes from the root. None while an untried one is due."""
        search = self.search
        tree, root = search.tree, search.tree.nodes[ROOT]
        guided = search.settings.guided
        if search.finished or not (guided or all(child.visits for child in self.snapshot().children)):
            return None
        offset = search.simulations[0].best_edge(root)
        return self.snapshot().child(search.adapter.line([tree.move[root.first + offset]])[0])

    def set_c(self, c: float) -> None:
        """The counts stay as they are. Only the choices from now on change."""
        self.spec = self.spec.with_options(c=c)
        self.search.tune(dataclasses.replace(self.search.settings, c=c))

    def step(self) -> None:
        """Run the next phase, unless the search is finished."""
        self._opened().step()
        self._sample()

    def run(
        self, sims: int, control: Control | None = None, progress: Callable[[], None] | None = None
    ) -> None:
        """Finish this many more simulations, of which one that is half done is the first."""
        check_sims(sims)
        search = self.search
        longest = SLICE if isinstance(self.game, Game) and not search.settings.network else SLOW_SLICE
        goal = search.sims + sims
        self._opened().finish()
        self._sample()
        while search.sims < goal and not search.finished and not (control and control.stopped.is_set()):
            began = time.perf_counter()
            search.run(min(goal - search.sims, longest, self._stride - search.sims % self._stride))
            self._seconds += time.perf_counter() - began
            self._sample()
            if progress:
                progress()

    def snapshot(self, line: Sequence[Any] = ()) -> Snapshot:
        return self.search.snapshot(line, self._seconds)

    def best_line(self) -> list[tuple[int, list[Child]]]:
        """For each position on the expected line: its mover, and its moves with the expected one first."""
        root = self.snapshot()
        line, levels = root.pv if root.root_visits else [], []
        with contextlib.suppress(IllegalMove):  # superko, on this way to a shared node
            for depth, move in enumerate(line):
                there = self.snapshot(line[:depth])
                levels.append((there.to_move, sorted(there.children, key=lambda child: child.move != move)))
        return levels

    def shares(self, moves: Sequence[Any]) -> Shares:
        tree, adapter = self.search.tree, self.search.adapter
        root = tree.nodes[ROOT]
        codes = tree.move.data[root.first : root.first + root.count]
        samples = self._samples
        if self.search.sims and (not samples or samples[-1].sims != self.search.sims):
            samples = [*samples, self._now()]
        totals = [sum(sample.visits) or 1 for sample in samples]

        def history(offset: int) -> tuple[float, ...]:
            counts = (sample.visits[offset] if offset < len(sample.visits) else 0 for sample in samples)
            return tuple(count / total for count, total in zip(counts, totals, strict=True))

        known = [(move, code) for move in moves if (code := adapter.code_of(move)) in codes]
        return Shares(
            tuple(sample.sims for sample in samples),
            tuple((move, history(codes.index(code))) for move, code in known),
        )

    def _opened(self) -> Stepper:
        self.open()
        assert self._stepper
        return self._stepper

    def _begin(self, search: "Search") -> None:
        self._stepper, self._samples, self._stride = Stepper(search), [], 1
        self._seconds = 0.0
        self._sample()

    def _now(self) -> Sample:
        tree = self.search.tree
        root = tree.nodes[ROOT]
        return Sample(self.search.sims, tuple(tree.visits.data[root.first : root.first + root.count]))

    def _sample(self) -> None:
        sims = self.search.sims
        if sims == 0 or sims % self._stride or (self._samples and self._samples[-1].sims == sims):
            return
        self._samples.append(self._now())
        if len(self._samples) > MOST_SAMPLES:
            self._stride *= 2
            self._samples = [sample for sample in self._samples if sample.sims % self._stride == 0]


def _equal(move: Any, its_copy: Any) -> bool:
    """The views find a move by `==`, which for a NumPy array gives no single answer."""
    try:
        return bool(move is its_copy or move == its_copy)
    except ValueError:
        return False
