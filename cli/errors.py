"""Turns the errors that users can fix into short messages: exit 2 for a wrong option, 1 for the rest."""

import contextlib
from collections.abc import Iterator

import click

from ..games.errors import BadOption, UserError
from ..games.text import printable


@contextlib.contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except BadOption as error:
        raise click.UsageError(printable(error)) from None
    except UserError as error:
        raise click.ClickException(printable(error)) from None
    except BrokenPipeError:
        raise  # Click ends quietly when the reader has gone
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        raise click.ClickException(printable(cause)) from None
