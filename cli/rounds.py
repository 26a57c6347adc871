"""Shows a training run as it goes: a line for each round, and what it is doing now."""

import contextlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

if TYPE_CHECKING:
    from ..ai.training.folder import Round
    from ..ai.training.loop import Trainer

HEADING = "Round    Games  Positions  Policy loss  Value loss  Against the best    Elo"


@contextlib.contextmanager
def following(trainer: "Trainer") -> Iterator[Callable[[], None]]:
    console, run, shown = Console(highlight=False, markup=False, soft_wrap=True), trainer.run, 0
    columns = TextColumn("{task.description}", markup=False), BarColumn(20), TaskProgressColumn()
    console.print(
        f"A network of {run.blocks} blocks and {run.channels} channels, learning on {trainer.device}\n"
    )
    console.print(HEADING, style="bold")
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=4, disable=not console.is_terminal
    ) as progress:
        task = progress.add_task(trainer.stage, total=None)

        def update() -> None:
            nonlocal shown
            for each in run.rounds[shown:]:
                console.print(_line(each), style=None if each.promoted else "dim")
            shown = len(run.rounds)
            progress.update(
                task, description=_doing(trainer), completed=trainer.done, total=trainer.total or None
            )

        yield update


def _line(each: "Round") -> str:
    verdict = f"{each.score:.0%}, {'promoted' if each.promoted else 'not kept'}"
    return (
        f"{each.number:>5}{each.games:>9,}{each.positions:>11,}{each.policy_loss:>13.3f}{each.value_loss:>12.4f}"
        f"{verdict:>18}{round(each.elo):>+7}"
    )


def _doing(trainer: "Trainer") -> str:
    if trainer.stage == "Learning":
        return f"Learning: policy {trainer.losses.policy:.3f}, value {trainer.losses.value:.4f}"
    return (
        f"{trainer.stage}: {trainer.games:,} games" if trainer.stage != "Match" else "Match against the best"
    )
