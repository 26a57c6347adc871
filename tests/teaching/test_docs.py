import doctest
import re

import pytest


@pytest.mark.parametrize("page", ["python.md", "new-game.md", "rules.md"])
def test_the_examples_of_a_page_run(page, docs, connect_four):
    outcome = doctest.testfile(str(docs / page), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_page_on_new_games_quotes_the_example(docs):
    source = "".join(file.read_text("utf-8") for file in (docs / "examples").rglob("*.py"))
    blocks = re.findall(r"```python\n(.*?)```", (docs / "new-game.md").read_text("utf-8"), re.DOTALL)
    assert blocks and all(block in source for block in blocks)
