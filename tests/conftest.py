import shlex
import shutil

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps each test's saved games and settings to itself. Compiled code stays shared."""
    monkeypatch.setenv("MCTSPLAY_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def program():
    """Finds one of Debian's game programs, or skips the test."""

    def find(name):
        found = shutil.which(name) or shutil.which(name, path="/usr/games")
        if not found:
            pytest.skip(f"{name} is not installed (Debian's gnugo and grhino packages have these programs)")
        return shlex.quote(found)

    return find
