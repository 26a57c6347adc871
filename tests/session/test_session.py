import pytest
from sgfmill import sgf as sgfmill

from mctsplay.ai.matches.contest import Ending
from mctsplay.ai.players.player import RESIGN, Decision
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.players.time_control import Clock, TimeControl
from mctsplay.games import BLACK, WHITE, BadOption, Go, IllegalMove, Othello, TicTacToe
from mctsplay.tui.session.plan import Plan
from mctsplay.tui.session.preferences import Preferences
from mctsplay.tui.session.session import Phase, Series, Session, seats_for
from mctsplay.tui.session.specs import adviser_for, is_same_player, stepped, switched

UCT = Spec.parse("uct")
FORCED_PASS = "d3 c3 b3 b2 f5 a3 a1 c1"  # Black then has no move
# On 5×5, Black walls off the left and White the right, where Black's E3 is dead.
WALLS = "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 E3 pass pass"


def moves(session):
    return [turn.move for turn in session.game.history]


def test_undo_takes_back_a_whole_turn_and_keeps_the_old_line(session_after):
    session = session_after("E5 C3 G7 D4", seats=(None, UCT))
    session.undo()
    assert moves(session) == ["E5", "C3"] and session.phase is Phase.PERSON
    session.play("F6")
    fork = sgfmill.Sgf_game.from_bytes(session.file.path.read_bytes()).get_main_sequence()[2]
    assert [child.get_move() for child in fork] == [("b", (5, 5)), ("b", (6, 6))]


def test_neither_a_handicap_nor_the_engines_first_move_can_be_taken_back(session_after):
    session = session_after("E5", Go(9, handicap=2), seats=(None, UCT))
    with pytest.raises(IllegalMove, match="no move to take back"):
        session.undo()


def test_a_forced_pass_is_made_and_taken_back_with_the_move(session_after):
    session = session_after(FORCED_PASS, Othello(), seats=(None, UCT))
    assert moves(session)[-1] == "pass" and session.phase is Phase.ENGINE
    session.undo()
    assert moves(session) == FORCED_PASS.split()[:6]


@pytest.mark.parametrize(("played", "person"), [("", BLACK), ("d3", WHITE), (FORCED_PASS, WHITE)])
def test_playing_on_gives_the_person_the_next_choice(played, person):
    session = Session.against(UCT, Othello().after(played.split()))
    assert (session.people, session.phase) == ([person], Phase.PERSON)


@pytest.mark.parametrize(
    ("answer", "words"),
    [(RESIGN, "X wins by resignation"), ("b2", "X wins by forfeit: b2 is illegal: the point is occupied")],
)
def test_an_engine_resigns_or_forfeits(session_after, answer, words):
    session = session_after("b2", TicTacToe(), seats=(None, UCT))
    session.decide(Decision(answer))
    assert session.ending.describe(session.game.sides) == words
    assert f"RE[{session.ending.result}]" in session.file.path.read_text()


def test_a_count_can_be_corrected_and_played_on_from(session_after):
    session = session_after(WALLS, Go(5, komi=0.5))
    assert session.phase is Phase.COUNTING
    session.count()
    assert (session.score.dead, session.ending.result) == ({"E3"}, "B+4.5")
    session.toggle_dead("E3")
    assert session.ending.result == "B+10.5"
    assert "RE[B+10.5]" in session.file.path.read_text()
    session.play_on()
    session.play("E2")
    text = session.file.path.read_text()
    assert session.phase is Phase.PERSON and "RE[" not in text and "TB[" not in text


@pytest.mark.parametrize(
    ("text", "control"),
    [("10", (600, 0)), (" 5 + 3 ", (300, 3)), ("90s", (90, 0)), ("1H+1m", (3600, 60)), (".5+0.5", (30, 0.5))],
)
def test_clocks_are_read_as_people_write_them(text, control):
    assert TimeControl.parse(text) == control == TimeControl.parse(str(TimeControl.parse(text)))


@pytest.mark.parametrize("text", ["", "0", "-5", "nan", "5+", "1:30", "999h"])
def test_a_wrong_clock_is_refused(text):
    with pytest.raises(BadOption, match="clock must be"):
        TimeControl.parse(text)


def test_the_clock_charges_the_mover_and_ends_the_game(session_after):
    now = [0.0]
    session = session_after("E5")
    session.clock = Clock(TimeControl(10, 2), lambda: now[0])
    session.start_turn()
    now[0] = 4
    session.play("C3")
    session.start_turn()
    assert (session.clock.left(BLACK), session.clock.left(WHITE)) == (10, 8)
    now[0] = 15
    session.play("G7")
    assert session.ending.result == "W+T" and moves(session) == ["E5", "C3"]
    session.undo()
    assert session.clock.banked == [10, 10] and session.in_play


def test_a_seed_fixes_the_random_colour_and_the_next_game(session_after):
    assert {seats_for("random", UCT, seed).index(None) for seed in range(20)} == {BLACK, WHITE}
    assert all(seats_for("random", UCT, seed) == seats_for("random", UCT, seed) for seed in range(20))
    first, second = (session_after("", seed=5).again().seed for _ in range(2))
    assert first == second != 5


def test_a_series_credits_each_player_whatever_its_colour():
    series = Series(3)
    for result in ("B+R", "W+2.5", "0"):
        series.note(Ending("W+T"))  # then taken back
        series.note(Ending(result))
        series.next_game()
    assert series.points == (2.5, 0.5)


def test_settings_move_by_steps_and_the_budget_survives_a_switch():
    assert str(stepped(UCT, Go(), "c", 1)) == "uct:c=2"
    assert str(stepped(UCT, Go(), "c", -1)) == "uct:c=1"
    assert str(stepped(Spec.parse("uct:sims=300"), Go(), "sims", 1)) == "uct:sims=500"
    assert str(switched(Spec.parse("guided:sims=300,c=0.1,rave=on"), "uct")) == "uct:sims=300"
    assert str(switched(Spec.parse("uct:sims=300,ponder=on"), "level:2")) == "level:2,ponder=on"


def test_hints_do_not_come_from_a_weakened_engine():
    assert str(adviser_for(Go(), [None, Spec.parse("level:1")])) == "puct:time=1"
    assert (
        str(adviser_for(TicTacToe(), [None, Spec.parse("uct:sims=10,threads=1")]))
        == "guided:time=1,threads=1"
    )


def test_a_level_that_brings_the_network_is_another_player():
    three, four, ten = (Spec.parse(f"level:{level}") for level in (3, 4, 10))
    assert is_same_player(three, four, Go()) and is_same_player(three, ten, TicTacToe())
    assert not is_same_player(three, ten, Go())


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("W+Resign", "White wins by resignation"),
        ("b+2.5", "Black wins by 2.5"),
        ("Jigo", "A draw"),
        ("Void", None),
    ],
)
def test_a_records_result_in_words(result, words):
    ending = Ending.read(result)
    assert (ending and ending.describe(Go.sides)) == words


@pytest.mark.parametrize(
    "stored", ["", "[1]", '{"panel": 3, "new_game": {"name": "chess"}}', '{"new_game": {"options": 7}}']
)
def test_damaged_settings_mean_the_defaults(home, stored):
    home.mkdir()
    (home / "settings.json").write_text(stored)
    assert Preferences().get("panel", True) is True
    assert Plan.remembered(Preferences()) == Plan()


def test_settings_from_a_later_version_are_kept(home):
    home.mkdir()
    (home / "settings.json").write_text('\ufeff{"version": 2, "sound": "on"}', encoding="utf-8")
    Preferences().set("panel", False)
    assert (Preferences().get("sound", ""), Preferences().get("panel", True)) == ("on", False)
