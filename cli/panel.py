"""Prints a search for a terminal or a pipe."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..ai import Child, Snapshot
from ..games import Game

BAR_WIDTH = 16
PLAIN = str.maketrans({"█": "#", "·": "*", "√": "sqrt"})


def print_panel(game: Game, snapshot: Snapshot, top: int) -> None:
    """`top` is how many children to show, or 0 for all."""
    console = Console(highlight=False, markup=False)
    spell = {} if console.encoding.startswith("utf") else PLAIN
    side, shown = game.sides[snapshot.to_move], snapshot.children[: top or None]
    priors = shown[0].prior is not None
    table = Table(box=None, header_style="bold", pad_edge=False)
    for heading in ("#", "Move", "", "Visits", f"Q ({side})", *["Prior"] * priors, "UCT", ""):
        table.add_column(heading, justify="left" if heading in ("Move", "") else "right", no_wrap=True)
    for rank, child in enumerate(shown, 1):
        bar = "█" * round(BAR_WIDTH * child.visits / max(shown[0].visits, 1))
        cells = (str(rank), child.move, Text(bar.translate(spell), "cyan"), *_numbers(child, priors))
        table.add_row(*cells, style="bold" if child.move == snapshot.move else None)

    console.print(f"{game}\n\n{game.title}, move {len(game.history) + 1}, {side} to play")
    console.print(f"{snapshot.engine}: {snapshot.formula.translate(spell)}, c = {snapshot.c:.4g}")
    console.print(f"{snapshot.sims:,} simulations in {snapshot.seconds:.3f} s ({snapshot.rate:,.0f}/s)\n")
    console.print(table)
    if hidden := len(snapshot.children) - len(shown):
        console.print(f"and {hidden} more (--top 0 shows all)", style="dim")
    console.print(f"\nPV    {' '.join(snapshot.pv)}\nMove  {snapshot.move}", soft_wrap=True)


def _numbers(child: Child, priors: bool) -> list[str]:
    q, score = ("-" if number is None else f"{number:.3f}" for number in (child.q, child.score))
    return [f"{child.visits:,}", q, *[f"{child.prior or 0:.1%}"] * priors, score, str(child.proof or "")]
