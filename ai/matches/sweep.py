"""A sweep is a match in which variants of one player each meet the same opponent. This is its CSV."""

import csv
import io
from collections.abc import Sequence

from .standings import Standings

COLUMNS = ("games", "wins", "draws", "losses", "score", "elo", "elo_low", "elo_high", "seconds_per_move")


def sweep_csv(setting: str, values: Sequence[str], standings: Standings) -> str:
    """One row for each value. The last of the standings' players is the opponent."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow((setting, *COLUMNS, "spec", "against"))
    for value, row, rating in zip(values, standings.rows, standings.ratings(), strict=False):
        counts = (row.games, row.wins, row.draws, row.losses)
        measures = (f"{row.score or 0:.4f}", *map(round, rating), f"{row.seconds_per_move or 0:.6f}")
        writer.writerow((value, *counts, *measures, row.spec, standings.rows[-1].spec))
    return text.getvalue()
