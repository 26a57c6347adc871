"""Go's rules in records, and lists of points."""

import pytest

from mctsplay.games import Go
from mctsplay.sgf import Collection, Record, final_game


def read(text):
    return final_game(Collection(text).record())


@pytest.mark.parametrize(
    ("written", "rules", "points"),
    [
        *((f"RU[{name}]", "new-zealand", 0) for name in ("NZ", "New Zealand", "new_zealand", "nz rules")),
        ("RU[Chinese]", "chinese", 2), ("RU[中国]", "chinese", 2), ("RU[AGA]", "aga", 1),
        ("", "chinese", 0), ("RU[House]", "chinese", 0),
    ],
)  # fmt: skip
def test_handicap_points_need_named_rules_and_survive_a_new_record(written, rules, points):
    game = read(f"(;SZ[9]HA[2]{written}AB[cc][gg];W[ee])")
    for each in (game, read(Record.from_game(game.after(["C3"])).text())):
        assert (each.rules, each.handicap, each.score().compensation) == (rules, 2, points)


@pytest.mark.parametrize("rules", Go.rule_sets)
def test_every_rule_set_reads_back(rules):
    assert read(Record.from_game(Go(rules=rules)).text()).rules == rules


def test_overlapping_rectangles_give_each_point_once():
    record = Collection("(;SZ[3]TR[cc][aa:bb][cb:ba])").record()
    assert record.points(record.root, "TR") == ["C1", "A3", "B3", "A2", "B2", "C3", "C2"]


def test_the_limit_on_setups_is_for_each_line():
    assert read("(;SZ[9]" + "(;AB[aa])" * 600 + ")").board()[0] == "X........"
