"""The errors that are the user's to fix. Each message is complete, and shown without a traceback."""


class UserError(ValueError):
    """Base of them all, in every package."""


class IllegalMove(UserError):
    """The message names the move and the rule it breaks."""


class BadOption(UserError):
    """The message names the option and what it accepts."""
