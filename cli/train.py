"""`mctsplay train`: a network learns by self-play."""

import os
from pathlib import Path
from typing import Any

import click

from ..games import BadOption, UserError, create
from .options import GAME, complete_spec, game_options, workers_options

TEACHER_SIMS = 800


@click.command(epilog="Example: mctsplay train go --size 5 --out go5 --minutes 20")
@click.argument("game", type=GAME, metavar="GAME")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the run is kept. The same command goes on from there. Default: train-GAME.",
)
@click.option("--minutes", default="30", metavar="N", help="How long to train, in whole rounds. Default 30.")
@click.option(
    "--engine",
    metavar="SPEC",
    shell_complete=complete_spec,
    help="Who plays the games: guided to learn from its games, or puct for the best network with all that"
    " guided knows. Default: the best network, knowing only the rules.",
)
@click.option(
    "--sims", metavar="N", help=f"Simulations a move. Default 64, or {TEACHER_SIMS} without a network."
)
@click.option(
    "--passes", default="8", metavar="N", help="Times that each position is learned from. Default 8."
)
@click.option(
    "--games", type=click.IntRange(2, 10_000), default=40, metavar="N", help="In each match. Default 40."
)
@click.option("--blocks", type=click.IntRange(1, 40), metavar="N", help="A new network's depth. Default 4.")
@click.option("--channels", type=click.IntRange(4, 256), metavar="N", help="Its width. Default 32.")
@click.option("--seed", metavar="N", help="For the first weights and the games.")
@workers_options
@game_options
def train(
    game: str,
    out: Path | None,
    engine: str | None,
    games: int,
    blocks: int | None,
    channels: int | None,
    workers: dict[str, Any],
    game_options: dict[str, Any],
    **numbers: str | None,
) -> None:
    """Train a network for puct by self-play.

    Each round plays games, learns from them, and has the new network play the best so far.
    """
    import secrets
    import shlex

    from ..ai.matches.workers import open_workers
    from ..ai.mcts.settings import READERS, number, read_options
    from ..ai.players.presets import available_cores
    from ..ai.players.spec import Spec
    from ..ai.training.folder import Folder
    from ..games.text import printable
    from .rounds import following

    given = read_options(
        numbers, READERS | {"minutes": number(0, 1_000_000), "passes": number(0.1, 100)}, "train"
    )
    player, sims = Spec.parse(engine) if engine else None, given.get("sims")
    if player and (not player.searches or player.options.keys() & {"time", "level"}):
        raise BadOption(f"--engine must be guided, puct or uct with a budget of simulations, not {player}")
    if player and not player.takes("net"):
        sims = sims or player.options.get("sims", TEACHER_SIMS)
    folder = Folder(out or Path(f"train-{game}"))
    run = folder.open(game, game_options, blocks, channels)
    create(game, **run.options)  # checks them, before the wait for PyTorch
    # PyTorch makes this folder as it loads, by default in /tmp, though we compile nothing with it.
    os.environ.setdefault("TORCHINDUCTOR_CACHE_DIR", str(folder.path))
    try:
        import onnxscript  # noqa: F401 - the exporter needs it

        from ..ai.training.loop import Plan, Trainer
    except ImportError as error:
        raise UserError(f"train needs {error.name}: install mctsplay with its train extra") from None

    jobs = workers.get("jobs") or available_cores()
    plan = Plan(
        player, sims, given["passes"], games, given["minutes"], given.get("seed", secrets.randbits(32)), jobs
    )
    trainer = Trainer(folder, run, plan)
    try:
        with open_workers(jobs, workers.get("scheduler")) as opened, following(trainer) as on_progress:
            trainer.train(opened, on_progress)
    except KeyboardInterrupt:
        click.echo(f"Interrupted. The same command goes on from {printable(folder.path)}.", err=True)
        raise click.exceptions.Exit(130) from None
    options = [word for name, value in run.options.items() for word in (f"--{name}", str(value))]
    command = shlex.join(["mctsplay", game, *options, "--engine", f"puct:net={folder.best}"])
    click.echo(f"\nTo play it: {printable(command)}")
