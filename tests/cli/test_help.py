"""Help, and completion in a real shell."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from mctsplay.ai.players.presets import settings_for
from mctsplay.ai.players.spec import ENGINES, Spec
from mctsplay.cli.main import COMMANDS, main
from mctsplay.games import GAMES


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_help_has_an_example_that_parses(command):
    text = CliRunner().invoke(main, [*command.split(), "--help"]).stdout
    program, name, *arguments = shlex.split(text.partition("Example: ")[2].split("\n\n")[0])
    assert program == "mctsplay" and name == (command or name)
    with main.make_context(program, [name]) as context:
        main.get_command(context, name).make_context(name, arguments, context)


@pytest.mark.skipif(not shutil.which("bash") or sys.platform != "linux", reason="needs bash 4.4 or later")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("tr", "train"),
        ("go --th", "--threads"),
        ("go --engine p", "puct policy pbrain"),
        ("match gomoku --rules ''", "freestyle standard renju"),
        ("watch go u", "uct"),
        ("analyze ot", "othello"),
    ],
)
def test_bash_completes(typed, offered):
    program = shlex.quote(str(Path(sys.executable).with_name("mctsplay")))
    script = (
        f'eval "$(_MCTSPLAY_COMPLETE=bash_source {program})"; COMP_WORDS=(mctsplay {typed});'
        f'COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _mctsplay_completion {program}; echo "${{COMPREPLY[@]}}"'
    )
    assert subprocess.check_output(["bash", "-c", script], text=True).split() == offered.split()


def test_the_help_of_c_has_each_engines_default():
    text = " ".join(CliRunner().invoke(main, ["go", "--help"], terminal_width=999).stdout.split())
    for engine in ENGINES:
        said = re.search(rf"[Ff]or {engine}: (.*?)\. ", text)[1]
        for kind in GAMES.values():
            default = f"{settings_for(Spec(engine), kind()).c:.4g}"
            assert said == default or f"{kind.title} {default}".lower() in said.lower().split(", ")
