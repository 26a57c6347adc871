import importlib
from pathlib import Path

import pytest

from mctsplay.ai.players.spec import Spec
from mctsplay.ai.teaching.lab import Lab


@pytest.fixture
def docs():
    return Path(__file__).parents[2] / "docs"


@pytest.fixture
def connect_four(docs, monkeypatch):
    """The module of the example."""
    monkeypatch.syspath_prepend(docs / "examples")
    return importlib.import_module("connect_four")


@pytest.fixture
def lab():
    def opened(game, spec="uct:seed=1", sims=0):
        made = Lab(game, Spec.parse(spec).with_options(memory=16), sims=sims)
        made.open()
        return made

    return opened
