"""What can go wrong with a record, and the sizes past which one is refused."""

from ..games import UserError

MAX_FILE_BYTES = 100 * 2**20
MAX_GAMES = 1_000_000  # in one file
MAX_NODES = 1_000_000  # in one game
MAX_VALUES = 5_000_000  # in one game
MAX_SETUPS = 500  # nodes that set up or mark a whole position, along one line of a game
MAX_LIST_LENGTH = 100_000  # characters, for one game of a transcript or PGN
MAX_PGN_DEPTH = 100


class BadRecord(UserError):
    """The message names the file, the place in it and the cause."""


class Fault(Exception):
    """A cause and its offset in the file's text. The collection adds the file's name and the line."""

    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause, offset)
        self.cause, self.offset = cause, offset
