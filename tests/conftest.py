import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps each test's saved games and settings to itself. Compiled code stays shared."""
    monkeypatch.setenv("MCTSPLAY_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
