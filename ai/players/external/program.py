"""Another program's process: lines in, lines out, a deadline on each answer, and a sure end."""

import contextlib
import io
import os
import queue
import shlex
import subprocess
import threading
import time
from typing import IO

from ....games import BadOption
from ....games.text import printable
from ..player import PlayerFailed

LONGEST_LINE = 2**18  # KataGo's analysis of every point on 19×19 is half of this
UNREAD_LINES = 1000  # a program that writes more than this ahead of us is made to wait
PARTING_SECONDS = 1.0  # to end by itself, once asked
# Ends its own process group, and so the program and all it started, when our end of its input closes.
# That also happens if we are killed outright.
GUARD = ("/bin/sh", "-c", "read line; kill -s KILL 0")


class Unsuitable(PlayerFailed):
    """The program is not there, or does not play this game as it is set. Trying again will not help."""


def split_command(command: str) -> list[str]:
    """The words of a command line. Quotes group them and `~` is the home folder; nothing else is special."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""
    try:
        return [os.path.expanduser(word) for word in words]
    except ValueError as error:
        raise BadOption(f"cannot read the command {command!r}: {str(error).lower()}") from None


def quoted(text: str) -> str:
    """A program's own words, made fit for a message."""
    return repr(printable(text)[:200])


class Program:
    def __init__(self, command: str) -> None:
        arguments, pipe = split_command(command), subprocess.PIPE
        self._guard = subprocess.Popen(GUARD, stdin=pipe, process_group=0) if os.name == "posix" else None
        try:
            self._process = subprocess.Popen(
                arguments, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0,
                process_group=self._guard.pid if self._guard else None,
            )  # fmt: skip
        except OSError as error:
            self._end_group()
            raise Unsuitable(f"cannot start {quoted(arguments[0])}: {error.strerror}") from None
        self._lines: queue.Queue[str | None] = queue.Queue(UNREAD_LINES)  # None is the end
        self._complaint = ""
        self._closed = False
        threading.Thread(target=self._read_answers, daemon=True).start()
        self._complaints = threading.Thread(target=self._read_complaints, daemon=True)
        self._complaints.start()

    def send(self, text: str) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):  # it has gone, which `receive` will report
            self._process.stdin.write(text.encode())

    def receive(self, seconds: float) -> str | None:
        """The next line, or None if there is none in that time."""
        try:
            line = self._lines.get(timeout=seconds)
        except queue.Empty:
            if self._process.poll() is None or not self._lines.empty():
                return None
            line = None  # it has ended, and something that it started holds its output open
        if line is None:
            raise PlayerFailed(self._obituary())
        return line

    def close(self, farewell: str | None = None) -> None:
        """End it: at once, or after a moment to act on `farewell`."""
        assert self._process.stdin
        if farewell:
            self.send(farewell)
        self._process.stdin.close()
        self._wait(PARTING_SECONDS if farewell else 0)
        self._closed = True
        self._process.kill()
        self._end_group()
        self._process.wait()

    def _wait(self, seconds: float) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            return self._process.wait(seconds)

    def _end_group(self) -> None:
        if self._guard and self._guard.returncode is None:
            self._guard.communicate()

    def _obituary(self) -> str:
        status = self._wait(PARTING_SECONDS)
        self._complaints.join(PARTING_SECONDS)
        if status is None:
            end = "closed its output"
        else:
            end = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
        return f"the program {end}" + (f", saying {quoted(self._complaint)}" if self._complaint else "")

    def _read_answers(self) -> None:
        with _as_text(self._process.stdout) as output:
            while line := output.readline(LONGEST_LINE):
                self._hand_over(line.strip())
        self._hand_over(None)

    def _hand_over(self, line: str | None) -> None:
        while self._lines.full() and not self._closed:
            time.sleep(0.01)
        if not self._closed:
            self._lines.put(line)

    def _read_complaints(self) -> None:
        with _as_text(self._process.stderr) as errors:
            while line := errors.readline(LONGEST_LINE):
                self._complaint = line.strip() or self._complaint


def _as_text(pipe: IO[bytes] | None) -> IO[str]:
    assert isinstance(pipe, io.RawIOBase)
    return io.TextIOWrapper(io.BufferedReader(pipe), "utf-8", "replace")
