from mctsplay.ai.mcts.snapshot import Child, Snapshot
from mctsplay.tui.columns import Layout


def test_the_lead_stays_beside_a_full_board_at_80_columns():
    child = Child("Q16", 20, 0.6, 0.6, 0.02, 0.62, 0.3, None, ("Q16",), lead=-10.2)
    snapshot = Snapshot("go", "puct", "V + c·P·√N / (1 + n)", 0, "Q16", (child,), 20, 20, 0.1, 0.4)
    layout = Layout.fitted(snapshot, [child], 33)
    assert layout.numbers(child).split() == ["-10.2", "0.600+0.020=0.620"]
