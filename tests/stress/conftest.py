import os

import pytest


@pytest.fixture
def amount():
    """`amount(quick, full)`: the second with MCTSPLAY_STRESS=full, which takes many minutes."""
    return lambda quick, full: full if os.environ.get("MCTSPLAY_STRESS") == "full" else quick
