"""Where games run: in processes on this machine, or on a Dask cluster."""

import contextlib
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from typing import Any, NamedTuple

from ...games import BadOption, UserError

MOST_ON_WINDOWS = 61  # that a process pool can have
CONNECT_SECONDS = 10
AHEAD_ON_A_CLUSTER = 256  # at the least, since workers may join later


class WorkersLost(UserError):
    """The processes or the cluster that played the games could not be reached, or have gone."""


class Workers(NamedTuple):
    executor: Executor
    size: int  # how many there were at the start
    ahead: int  # how many games to submit at a time, so that none of them idles


def open_workers(jobs: int, scheduler: str | None) -> contextlib.AbstractContextManager[Workers]:
    return cluster_workers(scheduler) if scheduler else local_workers(jobs)


@contextlib.contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    """They end with this block, or with this process however it ends, even in the middle of a game."""
    context = multiprocessing.get_context("spawn")  # forking is unsafe once there are threads
    jobs = min(jobs, MOST_ON_WINDOWS) if os.name == "nt" else jobs
    lifeline, our_end = context.Pipe(duplex=False)
    try:
        with lifeline, _Pool(jobs, context, _start_worker, (lifeline,)) as pool, our_end:
            yield Workers(pool, jobs, 4 * jobs)
    except BrokenExecutor:
        raise WorkersLost("a worker process was killed, perhaps for lack of memory") from None


class _Pool(ProcessPoolExecutor):
    def submit(self, *job: Any, **named: Any) -> Future[Any]:
        """A worker that this starts inherits the signal mask, and so is deaf to Ctrl+C while it imports."""
        if os.name != "posix":
            return super().submit(*job, **named)
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(*job, **named)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _start_worker(lifeline: Any) -> None:
    def end_with_parent() -> None:
        with contextlib.suppress(OSError):
            lifeline.poll(None)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextlib.contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """If a worker dies, Dask plays its games again on another."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise BadOption("--scheduler needs Dask: install mctsplay with its cluster extra") from None
    # Its log is tracebacks, of what it recovers from or what we report below.
    for name in ("distributed", "distributed.client", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkersLost(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        with client:
            threads: Any = client.nthreads()
            size = max(sum(threads.values()), 1)
            yield Workers(client.get_executor(pure=False), size, max(AHEAD_ON_A_CLUSTER, 4 * size))
    except KilledWorker:
        raise WorkersLost("one game has outlasted several of the cluster's workers; see their logs") from None
    except (CancelledError, ClosedClientError, CommClosedError):
        raise WorkersLost(f"lost the Dask scheduler at {address}") from None
