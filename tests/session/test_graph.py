import pytest

from mctsplay.ai.mcts.snapshot import Child, Snapshot
from mctsplay.ai.players.spec import Spec
from mctsplay.games import BLACK, PASS, WHITE, Go, TicTacToe
from mctsplay.sgf import read
from mctsplay.tui.session.saved import last_unfinished, resume
from mctsplay.tui.session.session import Session
from mctsplay.tui.session.specs import adviser_for

UCT, GUIDED = Spec("uct"), Spec("guided")


def played(seats, **black_chances):
    """Each move comes after a search that gave Black these chances, or after none."""
    session = Session.new(TicTacToe(), seats)
    for move, chances in black_chances.items():
        if chances is not None:
            child = Child(move, 1, chances, None, None, None, None, None, (move,))
            session.note(Snapshot("tictactoe", "uct", "", BLACK, move, (child,), 1, 1, 0.0, 1.0))
        session.play(move)
    return session


def reopened(**options):
    return resume(last_unfinished(), read(last_unfinished()), **options)


def test_each_engine_has_its_own_line_which_ends_with_the_result():
    session = played((UCT, GUIDED), a1=0.5, b1=0.25, a2=0.75, b2=0.125, a3=0.875)
    assert session.opinions() == {BLACK: [0.5, 0.75, 0.875, 1], WHITE: [0.25, 0.125, 1]}


def test_a_hint_is_not_joined_to_the_opponents_line():
    assert played((None, UCT), a1=0.5, b1=0.25, a2=0.75).opinions() == {WHITE: [0.25]}


def test_two_people_have_a_line_only_where_they_took_hints():
    moves = dict.fromkeys(("a1", "b1", "a2", "b2", "a3"))
    assert played((None, None), **moves).opinions() == {}
    assert played((None, None), **moves | {"a2": 0.75}).opinions() == {
        None: [None, None, 0.75, None, None, 1]
    }


def test_another_engine_begins_its_own_line_and_other_settings_do_not():
    session = played((None, UCT), a1=None, b1=0.25)
    session.seat(WHITE, UCT.with_options(c=2))
    assert session.opinions() == reopened().opinions() == reopened(engine=UCT).opinions() == {WHITE: [0.25]}
    assert reopened(engine=GUIDED).opinions() == {WHITE: []}
    session.seat(WHITE, GUIDED)
    assert session.opinions() == reopened().opinions() == {WHITE: []}
    assert reopened().chances == [None, 0.25, None]


@pytest.mark.parametrize("seated", ["", "MPSEATED[x][1]", "MPSEATED[1]", "MPSEATED[99][99]"])
def test_a_stored_graph_is_shared_out_between_its_engines(tmp_path, seated):
    path = tmp_path / "game.sgf"
    path.write_text(
        f"(;GM[1]SZ[9]MPBLACK[uct]MPWHITE[guided]MPGRAPH[0.6 0.3 0.7 -]{seated};B[ee];W[cc];B[gg])"
    )
    assert resume(path, read(path)).opinions() == {BLACK: [0.6, 0.7], WHITE: [0.3]}


def test_a_graph_that_evened_out_a_handicap_is_kept_but_not_drawn(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("(;SZ[9]HA[2]AB[cg][gc]MPBLACK[person]MPWHITE[guided]MPGRAPH[0.53 -];W[ee])")
    session = resume(path, read(path))
    assert (session.chances, session.opinions()) == ([0.53, None], {WHITE: []})


def test_the_lead_is_kept_beside_the_chances_and_ends_with_the_count():
    session = Session.new(Go(5, 2.5), (UCT, GUIDED))
    for move, lead in (("C3", None), (PASS, -3.25), ("B2", None), (PASS, 0.0)):
        child = Child(move, 1, 0.5, None, None, None, None, None, (move,), lead=lead)
        session.note(Snapshot("go", "puct", "", session.game.to_move, move, (child,), 1, 1, 0.0, 1.0))
        session.play(move)
    assert reopened().leads == [None, 3.25, None, 0, None]
    session.play(PASS)
    session.count()
    assert session.opinions(session.leads) == {BLACK: [None] * 3, WHITE: [3.25, 0, 22.5]}
    session.undo()
    assert session.leads == [None, 3.25, None, 0, None]
    assert "MPLEADS" not in played((UCT, UCT), a1=0.5).record().root


def test_a_hint_borrows_the_opponents_network_if_that_gives_a_lead():
    opponents = (Spec.parse(f"puct:net={net},sims=5") for net in ("b6.bin.gz", "mine.onnx"))
    assert [str(adviser_for(Go(19), (None, each))) for each in opponents] == [
        "puct:net=b6.bin.gz,time=1",
        "guided:time=1",
    ]
