"""Where a user's games and settings are kept. MCTSPLAY_HOME names one folder for both."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return Path(os.environ.get("MCTSPLAY_HOME") or platformdirs.user_data_dir("mctsplay", appauthor=False))


def games_folder() -> Path:
    return data_folder() / "games"


def settings_folder() -> Path:
    return Path(os.environ.get("MCTSPLAY_HOME") or platformdirs.user_config_dir("mctsplay", appauthor=False))
