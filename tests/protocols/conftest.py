import io

import pytest

from mctsplay.ai.players.spec import Spec
from mctsplay.ai.protocols.channel import Channel
from mctsplay.ai.protocols.seat import Seat


@pytest.fixture
def converse():
    """Runs a server over a script. Returns its output, and each move's game, clock and spec."""

    def converse(server, first, script, engine):
        output, seat, asked = io.StringIO(), Seat(Spec.parse(engine)), []
        choose = seat.player.choose

        def spy(game, control, clock):
            asked.append((game.copy(), clock, seat.player.spec))
            if seat.player.spec.options.get("time", 0) > 1:  # these tests are of what is asked for
                control.stop()
            return choose(game, control, clock)

        seat.player.choose = spy
        server(first, seat, Channel(io.StringIO(script, newline=None), output)).serve()
        return output.getvalue(), asked

    return converse
