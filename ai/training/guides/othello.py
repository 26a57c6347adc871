"""The command that makes the weights of `guided` in Othello."""

from pathlib import Path

import click

from ...games.othello.evaluation import save_weights
from ...games.othello.training import train


@click.command(help="Learn Othello's evaluation by self-play, and write its weights to OUTPUT, an .npz file.")
@click.argument("output", type=click.Path(dir_okay=False, writable=True, path_type=Path))
@click.option("--share", type=click.FloatRange(0, min_open=True), default=1.0, help="Scales the games.")
@click.option("--seed", type=click.IntRange(0), default=1)
def main(output: Path, share: float, seed: int) -> None:
    if not output.parent.is_dir():
        raise click.BadParameter(f"there is no folder {output.parent}", param_hint="OUTPUT")
    save_weights(output, train(share, seed, click.echo))


if __name__ == "__main__":
    main()
