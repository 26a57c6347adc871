import re
from decimal import Decimal

import pytest
from click.testing import CliRunner

from mctsplay.ai.players.factory import create_player
from mctsplay.ai.players.spec import Spec
from mctsplay.cli.main import main
from mctsplay.games import Go, Othello, TicTacToe
from mctsplay.tui import columns
from mctsplay.tui.play.screens import PlayScreen
from mctsplay.tui.session.session import Session

SUM = re.compile(r"([\d.]+) *\+ *([\d.]+) *= *([\d.]+)")
WON = TicTacToe().after(["b1", "a3"])


def assert_adds_up(row, value, score):
    shown, bonus, total = map(Decimal, SUM.search(row).groups())
    assert shown + bonus == total and total.as_tuple().exponent <= -2
    assert (float(shown), float(total)) == pytest.approx((value, score), abs=0.0051)


@pytest.mark.parametrize(
    ("game", "engine"),
    [
        *((Go(9), engine) for engine in ("guided", "uct", "puct:sims=80", "level:3", "flat", "policy")),
        (Go(19, handicap=9), "puct:sims=20"),
        (Go(9), "uct:c=1000"),
        (Othello(), "guided"),
        (WON, "guided"),
    ],
)
async def test_every_row_adds_up_under_its_headings(terminal, game, engine):
    snapshot = create_player(Spec.parse(engine).with_options(seed=1)).choose(game).snapshot
    async with terminal(lambda: PlayScreen(Session.new(game.copy(), (None, None)))) as shown:
        panel = shown.screen.view.panel
        shown.screen.show_search(snapshot, game)
        for size in ((80, 24), (100, 30), (150, 40)):
            await shown.pilot.resize_terminal(*size)
            await shown.until("Visits")
            lines = shown.lines[panel.region.y + 2 : panel.region.bottom - 1]
            headings, *rows = (line[panel.region.x :] for line in lines)
            assert len(rows) >= 9
            for row, child in zip(rows, snapshot.children, strict=False):
                assert_adds_up(row, child.value, child.score)
                assert row[: headings.index("Visits") + 6].endswith(f" {child.visits:,}")
                if child.proof:
                    assert child.proof.outcome in row
                elif child.visits:
                    assert f"{child.q:.3f}" in row or f"{child.q:.2f}" in row


@pytest.mark.parametrize("engine", ["uct", "guided", "puct:sims=80", "uct:threads=2,parallel=root"])
def test_every_row_that_analyze_prints_adds_up(engine):
    text = CliRunner().invoke(main, ["analyze", "go", "--engine", engine, "--seed", "1"]).stdout
    sums = [tuple(map(Decimal, terms)) for terms in SUM.findall(text)]
    assert len(sums) == 10 and all(value + bonus == total for value, bonus, total in sums)
    assert max(map(len, text.splitlines())) <= 80


async def test_a_new_column_needs_only_its_entry_in_the_table(terminal, monkeypatch):
    depth = columns.Column("Depth", "The moves in its line", lambda child, layout: f"<{len(child.pv)}>")
    monkeypatch.setattr(columns, "COLUMNS", (*columns.COLUMNS, depth))
    snapshot = create_player(Spec.parse("uct:sims=500,seed=1")).choose(WON).snapshot
    async with terminal(lambda: PlayScreen(Session.new(WON.copy(), (None, None))), size=(100, 24)) as shown:
        shown.screen.show_search(snapshot, WON)
        await shown.until("Depth")
        at = next(at for at, line in enumerate(shown.lines) if "Depth" in line)
        headings, first = shown.lines[at : at + 2]
        assert first[: headings.index("Depth") + 5].endswith(f"<{len(snapshot.children[0].pv)}>")
        assert_adds_up(first, snapshot.children[0].value, snapshot.children[0].score)


def test_a_column_with_no_room_costs_no_digit(monkeypatch):
    snapshot = create_player(Spec.parse("guided:sims=50,seed=1")).choose(Go(9)).snapshot
    before = columns.Layout.fitted(snapshot, snapshot.children[:5], 33)
    monkeypatch.setattr(columns, "COLUMNS", (*columns.COLUMNS, columns.Column("Too wide", "", lambda *_: "")))
    assert columns.Layout.fitted(snapshot, snapshot.children[:5], 33) == before and before.digits == 3
