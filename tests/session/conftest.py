import pytest

from mctsplay.games import Go
from mctsplay.tui.session.session import Session


@pytest.fixture
def session_after():
    """A session in which these moves have been made, whoever sits where."""

    def play(moves, game=None, seats=(None, None), **options):
        session = Session.new(game or Go(9), seats, **options)
        for move in moves.split():
            session.start_turn()
            session.play(move)
        return session

    return play
