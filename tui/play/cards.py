"""The words around the board: who is playing, how a game was counted, and the status line."""

from collections.abc import Sequence
from pathlib import PurePath

from rich.text import Text

from ...ai.players.spec import Spec
from ...games import BLACK, PASS, WHITE, Game
from ...games.text import COMPILING, plural, printable
from ..drawn import justified
from ..look import Look, Part, compact
from ..session.driver import Driver
from ..session.session import Phase, Session
from ..session.specs import BUDGETS, setting_of

HURRY = 20  # seconds left, below which a clock turns red


def describe(spec: Spec, game: Game) -> str:
    """Such as `uct, 5,000 sims`."""
    if spec.command:
        program, _, arguments = spec.command.partition(" ")
        return f"{PurePath(program).name} {arguments}"
    if not spec.searches:
        return str(spec)
    name = f"Level {spec.options['level']}" if "level" in spec.options else spec.name
    if "level" in spec.options and spec.options.keys().isdisjoint(BUDGETS):
        return name
    sims, seconds = setting_of(spec, game, "sims"), setting_of(spec, game, "time")
    return ", ".join(filter(None, (name, sims and f"{compact(sims)} sims", seconds and f"{seconds:g} s")))


def player_line(session: Session, color: int, look: Look, width: int) -> Text:
    game, spec, clock = session.game, session.seats[color], session.clock
    to_move = session.phase in (Phase.PERSON, Phase.ENGINE) and game.to_move == color
    letters = game.design.letters
    piece = (
        look.text((f" {letters[color]} ", ("key", "best")[color] + " band")) if letters else look.stone(color)
    )
    name = printable(describe(spec, game) if spec else session.name(color))
    side = f" ({game.sides[color]})" if width >= 44 and name != game.sides[color] and not letters else ""
    facts: list[tuple[str, str]] = []
    count, word = game.tally(color)
    if count:
        facts.append((f" {count} {word}" if width >= 44 or not clock else f" {count}", "muted"))
    if clock:
        role = "alarm" if to_move and clock.left(color) < HURRY else "banner" if to_move else "band"
        facts += [(" ", "plain"), (f" {clock.text(color):>5} ", role)]
    won = session.ending is not None and session.ending.winner == color and not session.in_doubt
    left = look.text(
        piece,
        ("▸" if to_move else " ", "key"),
        (name, "good" if won else "strong" if to_move else "plain"),
        (side, "muted"),
    )
    return justified(left, look.text(*facts), width)


def score_lines(session: Session, look: Look, width: int) -> list[Text]:
    score, sides = session.score, session.game.sides
    if not score:
        return []
    width = min(width, 36)

    def line(label: str, black: object, white: object, role: str) -> Text:
        return justified(look.text((label, role)), look.text((f"{black:>6} {white:>6}", role)), width)

    def number(value: float) -> str:
        return f"{value:g}" if value else "–"

    lines = [
        justified(look.text((f"{score.rules} count", "key")), line("", *sides, "muted")[-13:], width),
        *(line(label, number(black), number(white), "plain") for label, black, white in score.lines),
        look.text(("─" * width, "faint")),
        line("Total", f"{score.totals[BLACK]:g}", f"{score.totals[WHITE]:g}", "strong"),
        Text(),
    ]
    notes = (
        f"{len(stones)} {what}" for stones, what in ((score.dead, "dead"), (score.seki, "in seki")) if stones
    )
    lines.append(look.text(("Stones: " + (", ".join(notes) or "none dead"), "muted")))
    if score.must_fill:
        lines.append(look.text((f"Must be filled: {' '.join(sorted(score.must_fill))}", "muted")))
    if score.gaps:
        lines.append(look.text((f"Behind open borders: {plural(max(score.at_stake), 'point')}", "bad")))
    return lines


def status_parts(driver: Driver, message: tuple[str, str]) -> Sequence[Part]:
    """A failed save comes before all else."""
    session, activity = driver.session, _activity(driver)
    game, ending, said = session.game, session.ending, [message] if message[0] else []
    words = ending and printable(ending._replace(reason="").describe(game.sides))
    result = [(f" {words} ", "banner"), (" ", "plain")] if words else []
    if session.save_error:
        alarm = [(" NOT SAVED ", "alarm"), (" s", "key"), (" saves elsewhere ", "muted")]
        return [*alarm, *result, *(said or [(printable(session.save_error), "bad")])]
    if session.score and session.score.gaps and not said:
        offer = [(f"{session.score.open_border}; ", "bad"), ("g", "key"), (" plays on", "plain")]
        return [*([(" Unfinished ", "alarm"), (" ", "plain")] if session.in_doubt else result), *offer]
    if ending and session.phase is Phase.OVER:
        hint = "Is the count wrong? Choose a group to correct it" if session.score and session.people else ""
        return result + (said or [(printable(ending.reason), "bad") if ending.reason else (hint, "muted")])
    if said:
        return said
    turn = "Your move" if len(session.people) == 1 else f"{game.sides[game.to_move]} to move"
    turn = turn + ". " * bool(activity) if session.phase is Phase.PERSON else ""
    return [_last_move(game), (turn, "plain"), (activity, "accent")]


def _last_move(game: Game) -> Part:
    if not game.history:
        return ("", "plain")
    color, move = game.history[-1]
    if move == PASS:
        return (f"{game.sides[color]} {'passed' if game.may_pass else 'had no move'}. ", "key")
    return (f"{game.sides[color]} played {move}. ", "muted")


def _activity(driver: Driver) -> str:
    """What an engine is doing, if anything."""
    game = driver.session.game
    thread = driver.threads.get(game.to_move)
    if driver.compiling:
        return COMPILING
    if driver.session.phase is Phase.COUNTING:
        return "Counting…"
    if driver.paused:
        return "Paused: Space goes on"
    if driver.thinking:
        return f"{game.sides[game.to_move]} is thinking…"
    return "Starting the engine…" if thread and not thread.ready else ""
