"""A match's table and a sweep's chart."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Column, Table
from rich.text import Text

from ..ai.matches.rating import SPRT_BOUND, Rating
from ..ai.matches.standings import Row, Standings
from ..games.text import plural, printable

REASONS_SHOWN = 5


def show(report: RenderableType) -> None:
    Console(highlight=False).print(report)


def match_table(standings: Standings) -> RenderableType:
    table = _table(
        Column("Player", overflow="fold"), *_right("W-D-L", "Score", "Elo", "95% interval", "s/move")
    )
    for row, rating in zip(standings.rows, standings.ratings(), strict=True):
        anchor = row is standings.rows[-1]
        elo = ("0", "") if anchor else _elo(row, rating)
        table.add_row(_plain(row.spec), f"{row.wins}-{row.draws}-{row.losses}", _score(row), *elo, _pace(row))
    return Group(_heading(standings), table, *_test(standings), *_notes(standings))


def sweep_chart(setting: str, values: Sequence[str], standings: Standings) -> RenderableType:
    rows, ratings = standings.rows[:-1], standings.ratings()[:-1]
    known = [rating for row, rating in zip(rows, ratings, strict=True) if row.games]
    scale = min([-1, *(rating.low for rating in known)]), max([1, *(rating.high for rating in known)])
    columns = _right(printable(setting), "Score", "Elo", "95% interval", "s/move")
    table = _table(*columns, Column(_Interval(scale, None), ratio=1, no_wrap=True))
    table.expand, table.width = True, min(Console().width, 110)
    for value, row, rating in zip(values, rows, ratings, strict=True):
        drawn = _Interval(scale, rating) if row.games else ""
        table.add_row(_plain(value), _score(row), *_elo(row, rating), _pace(row), drawn)
    players = _plain(f"From {rows[0].spec} to {rows[-1].spec}, against {standings.rows[-1].spec}")
    return Group(_heading(standings), players, table, *_notes(standings))


class _Interval:
    """A rating as a mark on a line, with an upright for the opponent. With no rating, the scale."""

    def __init__(self, scale: tuple[float, float], rating: Rating | None) -> None:
        self.scale, self.rating = scale, rating

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        (least, most), width = self.scale, options.max_width
        zero, *marks = (
            round((elo - least) / (most - least) * (width - 1)) for elo in (0, *(self.rating or ()))
        )
        cells = [" "] * width
        if not marks:
            cells[zero] = "0"
            left, right = f"{least:+.0f}", f"{most:+.0f}"
            if zero > len(left):
                cells[: len(left)] = left
            if zero < width - len(right) - 1:
                cells[-len(right) :] = right
        else:
            middle, low, high = marks
            line, upright, crossing, mark = "-|+o" if options.ascii_only else "─│┼●"
            cells[low : high + 1] = line * (high + 1 - low)
            cells[zero] = crossing if low <= zero <= high else upright
            cells[middle] = mark
        yield Text("".join(cells), end="")


def _table(*columns: Column) -> Table:
    return Table(*columns, box=None, pad_edge=False)


def _right(*headers: str) -> list[Column]:
    return [Column(Text(header), justify="right", no_wrap=True) for header in headers]


def _plain(text: object, style: str = "") -> Text:
    return Text(printable(text), style)


def _heading(standings: Standings) -> Text:
    game = standings.match.new_game()
    options = "".join(f", {name} {value}" for name, value in game.options.items() if value or name == "komi")
    games = plural(standings.games, "game")
    return Text(f"{game.title}{options}: {games}, seed {standings.match.seed}", "bold")


def _score(row: Row) -> str:
    return "" if row.score is None else f"{row.score:.1%}"


def _elo(row: Row, rating: Rating) -> tuple[str, str]:
    elo, low, high = map(round, rating)
    return (f"{elo:+}", f"{low:+} to {high:+}") if row.games else ("", "")


def _pace(row: Row) -> str:
    seconds = row.seconds_per_move
    return "" if seconds is None else f"{seconds:.{4 if seconds < 0.1 else 2}f}"


def _test(standings: Standings) -> Iterator[Text]:
    if sprt := standings.match.sprt:
        low, high = f"{sprt.low:+g}", f"{sprt.high:+g}"
        verdicts = {
            "H0": f"H0 accepted, {low} Elo rather than {high}",
            "H1": f"H1 accepted, {high} Elo rather than {low}",
        }
        verdict = verdicts.get(standings.verdict or "", f"undecided between {low} and {high} Elo")
        yield Text(
            f"SPRT: {verdict} (LLR {sprt.evidence(standings.tallies[0, 1]):.2f}, bounds +/-{SPRT_BOUND:.2f})"
        )


def _notes(standings: Standings) -> Iterator[Text]:
    if standings.finished and any(row.score in (0, 1) for row in standings.rows):
        yield Text("At 0% or 100%, only the near end of the interval is known: the gap may be wider.", "dim")
    reasons = Counter((str(standings.loser(result)), result.ending.reason) for result in standings.forfeits)
    for (spec, reason), count in reasons.most_common(REASONS_SHOWN):
        yield _plain(f"{spec} forfeited {plural(count, 'game')}: {reason}", "yellow")
    if others := sum(count for _, count in reasons.most_common()[REASONS_SHOWN:]):
        yield Text(f"{others} more forfeited for other reasons, which --json and --out list.", "yellow")
