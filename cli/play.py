"""The commands that open a game on the screen: each game's own, `watch`, `resume` and the start screen."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..games import Game, UserError, create
from .options import GAME, GAME_OPTIONS, complete_spec, engine_settings, engine_spec, game_options, group
from .records import FILE, Choice, file_options, force_option
from .screen import Seconds, require_terminal, run_screen, screen_options

if TYPE_CHECKING:
    from ..ai.players.spec import Spec
    from ..tui.session.session import Seats, Session

clock_option = click.option(
    "--clock", metavar="MINUTES[+SECONDS]", help="Game clocks, with seconds added a move: 10, 5+3, 90s."
)
save_option = click.option("--save", type=FILE, metavar="FILE", help="Save here, not in your data folder.")


def play_command(game: type[Game]) -> click.Command:
    @click.command(
        game.name, help=f"Play {game.title}.", epilog=f"Example: mctsplay {game.name} {game.example}"
    )
    @group("options", {name: GAME_OPTIONS[name] for name in game.option_names})
    @click.option(
        "--color",
        "--colour",
        type=click.Choice(["black", "white", "both", "random"], case_sensitive=False),
        default="black",
        help="Your side. Default black, which moves first; both is for two people.",
    )
    @clock_option
    @engine_settings
    @save_option
    @force_option
    @screen_options
    def play(
        options: dict[str, Any],
        color: str,
        engine_settings: dict[str, Any],
        screen: dict[str, Any],
        **rest: Any,
    ) -> None:
        from ..tui.session.session import seats_for

        board, seed = create(game.name, **options), _seed(engine_settings)
        seats = seats_for(color, engine_spec(**engine_settings), seed)
        session = _new_session(board, seats, seed, f"mctsplay analyze {game.name}", **rest)
        from ..tui.play.screens import PlayScreen

        run_screen(lambda: PlayScreen(session), screen)

    return play


@click.command(epilog="Example: mctsplay watch othello uct:c=0.5 uct:c=2 --games 4")
@click.argument("game", type=GAME)
@click.argument("black", required=False, metavar="[SPEC", shell_complete=complete_spec)
@click.argument("white", required=False, metavar="[SPEC]]", shell_complete=complete_spec)
@game_options
@click.option(
    "--games", type=click.IntRange(1, 10_000), default=1, metavar="N", help="A series, changing colours."
)
@click.option("--delay", type=Seconds(0, 3600), metavar="SECONDS", help="Wait between moves. Default 0.3.")
@clock_option
@engine_settings
@save_option
@force_option
@screen_options
def watch(
    game: str,
    black: str | None,
    white: str | None,
    game_options: dict[str, Any],
    games: int,
    delay: float | None,
    engine_settings: dict[str, Any],
    screen: dict[str, Any],
    **rest: Any,
) -> None:
    """Watch two players, each with its own panel.

    A SPEC is a player, such as uct:sims=1000,c=0.7 or gtp:COMMAND. The first has Black. The engine
    options describe a side that has no SPEC, and fill in whatever a SPEC leaves unsaid.
    """
    from ..ai.players.spec import Spec
    from ..tui.session.specs import with_defaults

    board, seed = create(game, **game_options), _seed(engine_settings)
    usual = engine_spec(**engine_settings)
    shared = {name: value for name, value in engine_settings.items() if name not in ("engine", "level")}
    seats = [with_defaults(Spec.parse(text), shared) if text else usual for text in (black, white)]
    session = _new_session(board, seats, seed, f"mctsplay match {game} SPEC SPEC", **rest)
    from ..tui.play.screens import WatchScreen
    from ..tui.session.driver import DEFAULT_DELAY

    run_screen(lambda: WatchScreen(session, games, DEFAULT_DELAY if delay is None else delay), screen)


@click.command(epilog="Example: mctsplay resume")
@click.argument("file", type=FILE, required=False)
@file_options
@engine_settings
@screen_options
def resume(
    file: Path | None, choice: Choice, engine_settings: dict[str, Any], screen: dict[str, Any]
) -> None:
    """Go on with the last unfinished game, or with FILE.

    The opponent and its settings come back too; engine options override them. An opponent that is another
    program has to be given again with --engine. In a record from elsewhere you take the side to move,
    and the game is saved to a new file.
    """
    from ..tui.session import saved

    named = {name: engine_settings.pop(name) for name in ("engine", "level") if name in engine_settings}
    engine = engine_spec(**named) if named else None
    file = file or saved.last_unfinished()
    session = saved.resume(file, choice.collection(file), choice.number or 1, engine)
    if "seed" in engine_settings:
        session.seed = _seed(engine_settings)
    if not engine and engine_settings.keys() & {"sims", "time"}:  # either budget replaces the stored one
        session.seats = [spec and _without_budget(spec) for spec in session.seats]
    session.seats = [spec and spec.with_options(**engine_settings) for spec in session.seats]
    require_terminal("mctsplay show FILE")
    from ..tui.play.screens import screen_for

    run_screen(lambda: screen_for(session), screen)


def start() -> None:
    require_terminal("mctsplay analyze go")
    from ..tui.start_screen import StartScreen

    run_screen(StartScreen, {})


def _seed(engine_settings: dict[str, Any]) -> int:
    """Takes `--seed` out of the engine's settings: it is the game's, and also draws a random colour."""
    from ..ai.mcts.settings import READERS, read_options
    from ..tui.session.session import fresh_seed

    return read_options({"seed": engine_settings.pop("seed", fresh_seed())}, READERS, "the game")["seed"]


def _without_budget(spec: "Spec") -> "Spec":
    return spec.with_options(**dict.fromkeys(filter(spec.takes, ("sims", "time"))))


def _new_session(
    game: Game, seats: "Seats", seed: int, instead: str, clock: str | None, save: Path | None, force: bool
) -> "Session":
    from ..ai.players.time_control import TimeControl
    from ..tui.session.autosave import SaveFile
    from ..tui.session.session import Session

    session = Session.new(game, seats, seed, None if clock is None else TimeControl.parse(clock))
    require_terminal(instead)
    if save:
        try:
            session.save_as(SaveFile.chosen(save, force))
        except FileExistsError:
            raise UserError(
                f"{save} exists; go on with it by `mctsplay resume {save}`, or replace it with --force"
            ) from None
    return session
