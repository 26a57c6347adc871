"""Compiled code checks no bounds unless asked, so a process of its own asks."""

import os
import subprocess
import sys
from pathlib import Path


def test_the_rules_and_searches_stay_in_bounds_and_an_overrun_raises():
    command = [sys.executable, Path(__file__).with_name("checked_run.py")]
    run = subprocess.run(command, env=os.environ | {"NUMBA_BOUNDSCHECK": "1"}, capture_output=True, text=True)
    assert run.stdout.splitlines() == ["in bounds", "overrun caught"], run.stderr
