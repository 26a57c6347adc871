import io

import pytest

from mctsplay.ai.players.spec import Spec
from mctsplay.ai.protocols.controller import Channel, HostedPlayer


@pytest.fixture
def converse():
    """Runs a server over a script. Returns its output, and each move's game, clock and spec."""

    def converse(server, first, script, engine):
        output, hosted, asked = io.StringIO(), HostedPlayer(Spec.parse(engine)), []
        choose = hosted.player.choose

        def spy(game, control, clock):
            asked.append((game.copy(), clock, hosted.player.spec))
            if hosted.player.spec.options.get("time", 0) > 1:  # these tests are of what is asked for
                control.stop()
            return choose(game, control, clock)

        hosted.player.choose = spy
        server(first, hosted, Channel(io.StringIO(script, newline=None), output)).serve()
        return output.getvalue(), asked

    return converse
