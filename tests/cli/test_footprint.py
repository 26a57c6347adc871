"""Commands write only mctsplay's own folders, whatever their libraries would like to."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "command",
    ["analyze tictactoe --engine puct --sims 5", "match tictactoe policy random --games 2 --jobs 2"],
)
def test_a_network_leaves_nothing_in_the_home_or_the_temporary_folder(command, new_user, tmp_path):
    subprocess.run([sys.executable, "-m", "mctsplay.cli", *command.split()], check=True, cwd=tmp_path)
    assert new_user() == []
