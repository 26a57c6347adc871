"""Prints a search for a terminal or a pipe."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..ai import Child, Snapshot
from ..ai.mcts.snapshot import written_terms
from ..games import Game

BAR_WIDTH = 8
PLAIN = str.maketrans({"█": "#", "·": "*", "√": "sqrt"})
BLEND = "V is the value that selection uses: Q, blended with all else that it knows."


def print_panel(game: Game, snapshot: Snapshot, top: int) -> None:
    """`top` is how many children to show, or 0 for all."""
    console = Console(highlight=False, markup=False, emoji=False)
    spell = {} if console.encoding.startswith("utf") else PLAIN
    side, shown = game.sides[snapshot.to_move], snapshot.children[: top or None]
    priors, blended = shown[0].prior is not None, snapshot.value_name == "V"
    leads, sums = snapshot.lead is not None, bool(snapshot.formula)
    table = Table(box=None, header_style="bold", pad_edge=False, padding=(0, 1, 0, 0))
    numbers = (f"Q ({side})", *["Lead"] * leads, *["Prior"] * priors, *["V"] * blended)
    numbers += ("+ Bonus", "=   UCT") * sums
    for heading in ("#", "Move", "", "Visits", *numbers, ""):
        table.add_column(heading, justify="left" if heading in ("Move", "") else "right", no_wrap=True)
    for rank, child in enumerate(shown, 1):
        bar = "█" * round(BAR_WIDTH * child.visits / max(shown[0].visits, 1))
        cells = (
            str(rank),
            child.move,
            Text(bar.translate(spell), "cyan"),
            *_numbers(child, leads, priors, blended, sums),
        )
        table.add_row(*cells, style="bold" if child.move == snapshot.move else None)

    console.print(f"{game}\n\n{game.title}, move {len(game.history) + 1}, {side} to play")
    if sums:
        console.print(f"{snapshot.engine}: {snapshot.formula.translate(spell)}, c = {snapshot.c:.4g}")
        if blended:
            console.print(BLEND)
        console.print(f"{snapshot.sims:,} simulations in {snapshot.seconds:.3f} s ({snapshot.rate:,.0f}/s)\n")
    else:
        console.print(f"{snapshot.engine}: {snapshot.sims:,} visits in {snapshot.seconds:.1f} s\n")
    console.print(table)
    if hidden := len(snapshot.children) - len(shown):
        console.print(f"and {hidden} more (--top 0 shows all)", style="dim")
    console.print(f"\nPV    {' '.join(snapshot.pv)}\nMove  {snapshot.move}", soft_wrap=True)


def _numbers(child: Child, leads: bool, priors: bool, blended: bool, sums: bool) -> list[str]:
    terms = written_terms(child, 3)
    value, bonus, score = (terms[0], f"+ {terms[1]}", f"= {terms[2]}") if terms else "---"
    q, prior = "-" if child.q is None else f"{child.q:.3f}", f"{child.prior or 0:.1%}"
    return [
        f"{child.visits:,}",
        q,
        *["-" if child.lead is None else f"{child.lead:+.1f}"] * leads,
        *[prior] * priors,
        *[value] * blended,
        *[bonus, score] * sums,
        str(child.proof or ""),
    ]
