"""Hands a match's games to an executor, and gathers and saves the results."""

import contextlib
import itertools
import queue
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from typing import Any

from .folder import Folder
from .match import partner
from .openings import Opening, openings
from .referee import play_game, warm_up
from .standings import Standings

HEARTBEAT = 0.25  # seconds


def run_match(
    standings: Standings,
    executor: Executor,
    ahead: int = 8,
    folder: Folder | None = None,
    on_progress: Callable[[], None] = lambda: None,
    on_note: Callable[[str], None] = lambda note: None,
) -> None:
    """Play the games that `standings` and `folder` lack, with at most `ahead` of them submitted at a time.

    `on_progress` is called after each game, and several times a second in between. When an SPRT ends the
    match early, the games still under way are left to whoever shuts the executor down.
    """
    match = standings.match
    for result in folder.results(match) if folder else ():
        standings.add(result)
    if standings.finished:
        return
    done: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()

    def submit(*job: Any) -> None:
        executor.submit(*job).add_done_callback(done.put)

    def next_answer() -> Any:
        while True:
            on_progress()
            with contextlib.suppress(queue.Empty):
                return done.get(timeout=HEARTBEAT).result()

    submit(warm_up, match)  # alone, so that the other workers find the compiled code on disk
    on_progress()
    later = _unplayed(standings)
    unplayed = itertools.chain([next(later)], later)  # the first opening loads minimax, so do that meanwhile
    for note in next_answer():
        on_note(note)
    if folder:
        folder.claim(match)
    under_way = 0
    while not standings.finished:
        while under_way < ahead and (game := next(unplayed, None)):
            submit(play_game, match, *game, folder is not None)
            under_way += 1
        result, text = next_answer()
        under_way -= 1
        standings.add((folder and folder.save(result.number, text)) or result)


def _unplayed(standings: Standings) -> Iterator[tuple[int, Opening]]:
    match, played = standings.match, standings.results
    games_a_round = 2 * len(match.pairings)
    for round_, opening in enumerate(openings(match.new_game(), match.seed)):
        for number in range(round_ * games_a_round + 1, (round_ + 1) * games_a_round + 1):
            if match.includes(number) and number not in played:
                # A saved game has the last word on its pair's opening, whichever version chose that.
                yield number, played[partner(number)].opening if partner(number) in played else opening
        if 2 * (round_ + 1) >= match.games:
            return
