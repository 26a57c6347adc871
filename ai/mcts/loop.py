"""The way into the compiled search. There is only one, so that a game compiles once for each preset."""

from typing import Any

from ...games.native import compiled, kernel
from ...games.position import Trace
from .expansion import widen
from .guided import Guide
from .slot import Slot
from .tree import ROOT, Tree
from .uct import BACK_UP, EXPAND, SELECT, SIMULATE, back_up, expand, select, simulate

OPEN_ROOT = -1  # as a phase, which comes once before a search


@compiled
def run(
    first: int, last: int, tree: Tree, slot: Slot, root: Any, position: Any,
    root_guide: Guide | None, guide: Guide | None, trace: Trace | None,
) -> None:  # fmt: skip
    """Run the phases from `first` to `last`. All four are repeated for as long as the tree wants more."""
    if first == OPEN_ROOT:
        _open_root(tree, slot, root, position, root_guide, guide)
    in_part = first != SELECT or last != BACK_UP
    while in_part or tree.wants_simulation():
        if first == SELECT:
            _go_to_root(root, position, root_guide, guide)
            select(tree, slot, root, position, guide)
        if first <= EXPAND <= last:
            expand(tree, slot, position, guide)
        if first <= SIMULATE <= last:
            simulate(tree, slot, position, guide, trace)
        if last == BACK_UP:
            back_up(tree, slot, guide)
        if in_part:
            return


@kernel
def _open_root(
    tree: Tree, slot: Slot, root: Any, position: Any, root_guide: Guide | None, guide: Guide | None
) -> None:
    """List the root's moves in the slot. A guided root gets an edge for each."""
    if guide is not None:
        root_guide.start(root)  # pyright: ignore[reportOptionalMemberAccess]
        _go_to_root(root, position, root_guide, guide)
        slot.depth = 0
        widen(tree, slot, tree.nodes[ROOT], position, guide)
    slot.moves.count = 0
    root.list_moves(slot.moves)


@kernel
def _go_to_root(root: Any, position: Any, root_guide: Guide | None, guide: Guide | None) -> None:
    if guide is not None:
        position.copy_from(root)
        guide.copy_from(root_guide)  # pyright: ignore[reportArgumentType]
