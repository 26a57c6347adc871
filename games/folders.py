"""A user's own folders. MCTSPLAY_HOME names one folder for all."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return Path(os.environ.get("MCTSPLAY_HOME") or platformdirs.user_data_dir("mctsplay", appauthor=False))


def settings_folder() -> Path:
    return Path(os.environ.get("MCTSPLAY_HOME") or platformdirs.user_config_dir("mctsplay", appauthor=False))
