"""Other programs' analysis: scripted lines, and our own server's."""

import json
import shlex
import sys

import pytest
from click.testing import CliRunner

from mctsplay.ai.players.external.program import Unsuitable
from mctsplay.ai.players.factory import create_analyst, create_player
from mctsplay.ai.players.player import Control, PlayerFailed
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.review import Reviewer
from mctsplay.cli.analyze import analyze
from mctsplay.games import BadOption, Go, create
from mctsplay.tui.columns import Layout
from mctsplay.tui.session.specs import with_defaults

KATA = (
    "info move E5 visits 30 winrate 0.75 scoreLead 2.5 prior 0.5 lcb 0.7 order 1 pv E5 C3 pvVisits 30 9 "
    "info move C3 visits 20 winrate 0.875 scoreLead 3.5 prior 0.25 lcb 0.8 order 0 pv C3 pass "
    "info move G7 visits 20 winrate 0.875 scoreLead 3.5 prior 0.25 lcb 0.8 isSymmetryOf C3 order 2 pv G7 "
    "rootInfo visits 51 winrate 0.8"
)
FOR_THE_OTHER_SIDE = "info move E5 visits 50 winrate 0.25 scoreLead -2.5 prior 0.5 lcb 0.3 order 0 pv E5"
LZ = "info move E5 visits 50 winrate 7500 prior 5000 lcb 7000 order 0 pv E5"


def analysed(spec, game=None, **arguments):
    with create_analyst(Spec.parse(spec)) as analyst:
        return analyst.analyze(game or Go(9), **arguments)


def test_its_lines_become_a_snapshot_with_no_sum(mock):
    found = analysed(mock.spec("gtp,sims=50", "analyst:kata", KATA), Go(9).after(["A1"]))
    assert mock.heard()[-5:] == ["play black A1", "name", "kata-analyze white 10", "protocol_version", "quit"]
    assert (found.move, found.pv, found.sims, found.chances, found.lead) == (
        "C3",
        ["C3", "pass"],
        50,
        0.875,
        3.5,
    )
    assert found.children[0][:9] == ("E5", 30, 0.75, None, None, None, 0.5, None, ("E5", "C3"))
    assert found.as_json()["c"] is None
    assert Layout.fitted(found, found.children, 30).numbers(None).split() == ["Q", "Lead", "P"]


@pytest.mark.parametrize(("dialect", "line", "lead"), [("lz", LZ, None), ("kata", FOR_THE_OTHER_SIDE, 2.5)])
def test_rates_are_from_0_to_1_and_for_the_mover(mock, dialect, line, lead):
    found = analysed(mock.spec("gtp,sims=50", f"analyst:{dialect}", line))
    assert (found.chances, found.best.prior, found.lead) == (0.75, 0.5, lead)


def test_nonsense_is_left_out_and_a_programs_text_stays_text(mock):
    faults = [
        ("E5", "A1"),
        ("E5", "Z99"),
        ("7500", "nan"),
        ("7500", "10001"),
        ("s 50", "s -1"),
        ("visits", ""),
    ]
    nonsense = ["chatter", "info", "info move", *(LZ.replace(*fault) for fault in faults)]
    spec = mock.spec("gtp", "analyst:lz", LZ.replace("E5", "D4") + " D5 \x1b[31m D6", *nonsense, "end")
    result = CliRunner().invoke(analyze, ["go", "--moves", "A1", "--engine", spec])
    assert "[b]Mock[31m: 50 visits" in result.output
    assert result.output.endswith("PV    D4 D5\nMove  D4\n")
    assert not any(text in result.output for text in ("\x1b", "E5", "Bonus", "c ="))


def test_katago_is_told_rules_that_kgs_lacks_in_its_own_way(mock):
    with create_player(mock.spec("gtp", "analyst:kata")) as player:
        player.prepare(Go(9, rules="tromp-taylor"))
        assert player.rules_agreed and mock.heard()[-1] == "kata-set-rules tromp-taylor"


def test_a_time_is_a_budget_and_the_first_line_is_waited_for(mock):
    arguments = ["go", "--time", "0.001", "--json", "--engine", mock.spec("gtp", "analyst:lz", LZ)]
    assert json.loads(CliRunner().invoke(analyze, arguments).output)["move"] == "E5"


@pytest.mark.parametrize(
    ("habit", "reason"),
    [
        (("play",), "cannot analyse, as it has no kata-analyze or lz-analyze"),
        (("analyst:lz", LZ, "crash"), "exited with status 1, saying 'out of memory'"),
        (("analyst:lz", LZ, "hang"), "no answer in 0.5 s"),
        (("analyst:lz", "chatter"), "no answer in 0.5 s"),
        (("analyst:lz", "end"), "no move that is legal"),
    ],
)
def test_a_failure_is_named_and_leaves_no_process(mock, wait_for_end, habit, reason):
    with pytest.raises(PlayerFailed, match=reason):
        analysed(mock.spec("gtp,sims=99,timeout=0.5", *habit))
    wait_for_end(mock.pids())


def test_a_pause_stops_the_programs_search_until_it_ends(mock):
    reports = []

    class Pausing(Control):
        @property
        def paused(self):
            return len(reports) == 1 and "protocol_version" not in mock.heard()

        @paused.setter
        def paused(self, _):
            pass

    def report(snapshot):
        reports.append(snapshot)
        if len(reports) == 2:
            control.stop()

    control = Pausing(report)
    assert analysed(mock.spec("gtp", "analyst:lz", LZ), control=control, unlimited=True).move == "E5"
    assert mock.heard()[-5:-1] == ["lz-analyze black 10", "protocol_version"] * 2


def test_it_reports_while_it_plays_if_anyone_watches(mock):
    reports = []
    with create_player(mock.spec("gtp", "analyst:kata", KATA, "play e5", "end")) as player:
        move, snapshot = player.choose(Go(9), Control(reports.append))
    assert (move, snapshot.move, snapshot.done, [each.done for each in reports]) == (
        "E5",
        "E5",
        True,
        [False],
    )
    with create_player(mock.spec("gtp", "play", "D4")) as player:
        assert player.choose(Go(9), Control(reports.append)) == ("D4", None)
    with (
        create_player(mock.spec("gtp", "analyst:lz", LZ, "end")) as player,
        pytest.raises(PlayerFailed, match="without a move"),
    ):
        player.choose(Go(9), Control(reports.append))


def test_a_budget_of_visits_is_never_taken_for_a_limit_on_play(mock):
    spec = Spec.parse(mock.spec("gtp,sims=5,time=0.5", "play", "D4"))
    with create_player(spec) as player, pytest.raises(Unsuitable, match="sims limits only analysis"):
        player.prepare(Go(9))
    assert spec.for_play().options == {"time": 1}
    assert with_defaults(Spec.parse("gtp:x"), {"sims": 5}).options == {}
    with pytest.raises(BadOption, match="pbrain cannot analyse"):
        create_analyst(Spec.parse("pbrain:x"))


def test_our_own_server_reviews_a_game():
    command = shlex.join([sys.executable, "-m", "mctsplay.cli", "gtp", "tictactoe", "--engine", "uct"])
    game = create("tictactoe").after(["b2", "b1", "a1", "c3", "a3", "a2", "c1"])
    *_, review = Reviewer(Spec.parse(f"gtp,sims=3000:{command}")).review(game)
    assert 2 in [mistake.number for mistake in review.mistakes]
