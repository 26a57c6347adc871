"""What threads hand to each other is ordered. x86 would hide a fault here, so the test reads LLVM's IR."""

import re

import pytest

from mctsplay.ai.mcts.tree import GuidedTree
from mctsplay.games.native import compiler


def publish(tree, key):
    tree.remember(key, tree.new_node(0, 0, 0.0))


def look_up(tree, key):
    return tree.recall(key)


def credit(tree, node):
    tree.credit(tree.nodes[node], 0, 1.0)


@pytest.mark.parametrize(
    ("function", "in_order"),
    [
        (publish, r"store i32 .*store atomic i64 [^\n]* release(?!.*store i(8|16|32) )"),
        (look_up, r"load atomic i64[^\n]* acquire.*load i32"),
        (credit, r"atomicrmw xchg [^\n]* i8 1 acq_rel.*store double.*atomicrmw xchg [^\n]* i8 0 acq_rel"),
    ],
)
def test_a_node_is_written_before_another_thread_can_read_it(function, in_order, tmp_path, monkeypatch):
    monkeypatch.setenv("MCTSPLAY_CACHE", str(tmp_path))  # loaded code has no IR
    compiler.build(function, (GuidedTree, int))
    (program,) = compiler._dispatchers[-1].inspect_llvm().values()
    assert re.search(in_order, program.split("\n}")[0], re.DOTALL)
