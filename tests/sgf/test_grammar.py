import copy
import gc
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sgfmill import sgf_grammar

from mctsplay.sgf import BadRecord, Collection, Node, Record, final_game, grammar

QUICK = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def moves(text, number=1):
    return " ".join(turn.move for turn in final_game(Collection(text).record(number)).history)


def shape(root):
    return [(node.properties, len(node.children)) for node in root.walk()]


@pytest.mark.parametrize(
    "text",
    [
        "(;SZ[9];B[aa];W[bb];B[cc])",
        "(SZ[9];B[aa];W[bb];B[cc])",
        "(;SZ[9];B[aa];W[bb];B[cc]",
        "(;SZ[9];B[aa];W[bb];B[cc])))",
        "(;SZ[9];B[aa]));W[bb];B[cc])",
        "((;SZ[9];B[aa];W[bb];B[cc]))",
        "A game (a good one ;-) follows.\n(;SZ[9];B[aa];W[bb];B[cc]) Bye (for now).",
        "(\r\n;\r\nSiZe[9]\r\n;Black[aa]\r\n;White[bb]\r\n;Black [cc]\r\n)\x1a",
        "(;VieW\nSiZe[9];Black[aa]\nMarked\nLetters[bb];White[bb]Marked;Black[cc]Letters\n)",
        "(;sz[9];b[aa];w[BB];B[ cc ])",
        "(;SZ[9]B[aa]W[bb]B[cc])",
        "(;SZ[9](;B[aa](;W[bb](;B[cc]))))",
        "(;SZ[9](;B[aa](;W[bb];B[cc])(;W[dd]))(;B[ee]))",
        "(;SZ[9];B[aa](;W[dd];B[ee]);W[bb];B[cc])",
        "(;SZ[9]SZ[9]KM[]HA[];B[aa][aa];;W[bb];B[cc];)",
        r"(;SZ[9];B[aa]C[:) (;W[dd\]];W[bb]C[path\\];B[cc])",
        "(;SZ[9];B[aa]C[ann [3k]: hi :)\nbob [2d]: (hello];W[bb];B[cc])",
    ],
)
def test_each_way_of_writing_a_game_reads_the_same(text):
    assert moves(text) == "A9 B8 C7"
    written = Collection(text).text()
    assert moves(written) == "A9 B8 C7"
    assert len(sgf_grammar.parse_sgf_collection(written.encode())) == len(Collection(text)) == 1
    assert Collection(written).text() == written


def test_a_missing_parenthesis_does_not_swallow_the_later_games():
    text = "(;GM[1]SZ[9];B[aa](;W[bb])(;W[cc])\n(;PB[x]SZ[9];B[dd]\n(;SZ[9];B[ee])"
    assert [moves(text, number) for number in (1, 2, 3)] == ["A9 B8", "D6", "E5"]


def test_saving_keeps_what_it_does_not_understand():
    kept = [
        r"XY[a\:b:c][2]",
        "C[one\\\ntwo]",
        "KM[375]",
        "AP[foxwq][b]",
        "NOTE[Before][After]",
        "W[zz]",
        "GM[3]",
    ]
    written = Collection(
        f"Before (;{''.join(kept[:3])}AP[foxwq]AP[b];B[aa];W[zz])(;GM[3];B[e4])(;) After"
    ).text()
    for text in kept[:4] + kept[5:] + ["NOTE[Before]", "NOTE[After]"]:
        assert text in written
    assert len(Collection(written)) == 3


def test_an_opened_game_gains_no_details():
    assert Collection("(;B[aa])").text() == "(;FF[4]CA[UTF-8]GM[1]SZ[19]\n;B[aa])\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(;SZ[9];B[aa]\n;W[bb]\n;B[c", "line 3: the value at 'B\\[c' has no closing ]"),
        ("(;SZ[9];B[aa]\n;W[bb] oops ;B[cc])", "line 2: 'oops' is neither"),
        ("(;SZ[9];B[aa]\n;W[bb];Black;W[cc])", "line 2: 'Black' is neither"),
        ("(;SZ[9];B[aa]\n;W[bb];[cc])", "line 2: .* has no name"),
    ],
)
def test_broken_text_names_its_line_and_leaves_the_moves_before_it(text, message):
    collection = Collection(text, "a.sgf")
    with pytest.raises(BadRecord, match=f"a.sgf, {message}"):
        collection.record()
    assert len(final_game(collection.record(partial=True)).history) == 2
    assert text[-2:] in Collection(collection.text()).record().root.get("UNREAD")


def test_deep_trees_load_save_copy_and_free():
    depth = 100_000
    record = Collection("(;SZ[9]" + "(;C[a])(;C[b]" * depth + ")" * (depth + 1)).record()
    assert sum(1 for _ in record.root.walk()) == 2 * depth + 1
    assert pickle.loads(pickle.dumps(record)).text() == record.text()
    del record
    gc.collect()
    line = Collection("(;SZ[9]" + "(;" * 5000).record()
    assert len(copy.deepcopy(line).main_line()) == 5001


@pytest.mark.parametrize(
    ("limit", "text"),
    [("MAX_NODES", "(" + ";" * 30), ("MAX_NODES", "(;" + "(" * 30), ("MAX_VALUES", "(;C" + "[]" * 30)],
)
def test_a_game_past_a_limit_is_refused(monkeypatch, limit, text):
    monkeypatch.setattr(grammar, limit, 20)
    with pytest.raises(BadRecord, match="20"):
        Collection(text).record()


NAMES = st.sampled_from(["C", "N", "XY", "MPSEED", "LB"])
TEXTS = st.text(st.sampled_from("[]\\();: \nBWa黑é\x1b"), max_size=12)
NODES = st.tuples(
    st.integers(0, 50), st.dictionaries(NAMES, st.lists(TEXTS, min_size=1, max_size=3), max_size=3)
)


@QUICK
@given(st.lists(NODES, max_size=12))
def test_any_tree_reads_back_as_it_was_written(recipe):
    nodes = [Node()]
    for parent, properties in recipe:
        nodes.append(Node(nodes[parent % len(nodes)]))
        for name, values in properties.items():
            nodes[-1].set(name, *values)
            assert nodes[-1].values(name) == values
    text = Record(nodes[0]).text()
    assert shape(Collection(text).record().root) == shape(nodes[0])
    theirs, count = sgf_grammar.parse_sgf_collection(text.encode()), 0
    while theirs:
        tree = theirs.pop()
        count += len(tree.sequence)
        theirs += tree.children
    assert count == len(nodes)


PIECES = [
    *"();[]\\ \nx",
    "(;",
    "B[aa]",
    ";W[bb]",
    "C[",
    "AB[aa:cc]",
    "SZ[3]",
    "GM[2]",
    "f5",
    "PL[W]",
    '[A "b"]',
]


@QUICK
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_read_or_refused_and_what_is_read_can_be_saved(text):
    try:
        collection = Collection("(;" + text)
        game = final_game(collection.record())
    except BadRecord as error:
        assert str(error).startswith("the record")
    else:
        assert final_game(Collection(collection.record().text()).record()).board() == game.board()
