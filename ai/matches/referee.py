"""Plays one game of a match. This is what the workers run."""

import time

from ...games import BLACK, PASS, WHITE, Game
from ...sgf import Record
from ..players.external.player import ExternalPlayer
from ..players.external.program import Unsuitable
from ..players.factory import create_player
from ..players.player import Player, PlayerFailed
from ..players.spec import Spec
from .contest import Contest
from .folder import game_text
from .match import Match, Result
from .openings import Opening

MOVES_PER_POINT = 10  # without superko a game of Go can go round for ever, so it is counted after this many


def as_entered(spec: Spec) -> Spec:
    """Games run side by side, so a player has one thread unless it asks for more, and never ponders."""
    if spec.takes("threads"):
        spec = spec.with_options(threads=spec.options.get("threads", 1))
    return spec.with_options(ponder=None) if spec.takes("ponder") else spec


def warm_up(match: Match) -> list[str]:
    """Compile what the games need, and refuse a program that could play none of them. Returns any notes."""
    game, notes = match.new_game(), []
    for spec in match.players:
        try:
            with create_player(as_entered(spec)) as player:
                player.prepare(game)
                if isinstance(player, ExternalPlayer) and not player.rules_agreed:
                    notes.append(
                        f"{spec} has not confirmed {game.rules} rules; the match stops if it breaks them"
                    )
        except Unsuitable as error:
            raise Unsuitable(f"{spec}: {error}") from None
        except PlayerFailed:
            pass  # it may do better in the games, and will forfeit if not
    return notes


def play_game(match: Match, number: int, opening: Opening, keep: bool) -> tuple[Result, str | None]:
    """The result, and the record if it is to be kept. The players are new, so no game affects another."""
    place, game = match.place(number), match.new_game()
    specs = match.players[place.black], match.players[place.white]
    contest = Contest(game, Record.from_game(game, str(specs[BLACK]), str(specs[WHITE])))
    for move in opening:
        game.play(move)
    seconds, moves = [0.0, 0.0], [0, 0]
    with create_player(as_entered(specs[BLACK])) as black, create_player(as_entered(specs[WHITE])) as white:
        players, color = (black, white), BLACK
        try:
            for color, player in enumerate(players):
                player.new_game(match.game_seed(number) + color)
                _prepare(player, game)
            while contest.in_play:
                if game.may_pass and len(game.history) >= MOVES_PER_POINT * game.width * game.height:
                    contest.play(PASS)
                    continue
                color, began = game.to_move, time.perf_counter()
                move = players[color].choose(game).move
                seconds[color] += time.perf_counter() - began
                moves[color] += 1
                contest.answer(move)
        except Unsuitable as error:  # no result would be a true one
            raise Unsuitable(f"{specs[color]}: {error}") from None
        except PlayerFailed as failure:
            contest.forfeit(color, str(failure))
    if contest.ending is None:
        contest.count()
    assert contest.ending
    result = Result(
        number, opening, contest.ending, (seconds[BLACK], seconds[WHITE]), (moves[BLACK], moves[WHITE])
    )
    return result, game_text(contest.record(), result) if keep else None


_compiled: set[tuple[str, str]] = set()


def _prepare(player: Player, game: Game) -> None:
    """Another program starts for each game. Our own players need compiling once in each process."""
    purpose = (game.name, str(player.spec))
    if player.spec.command or purpose not in _compiled:
        player.prepare(game)
        _compiled.add(purpose)
