"""The command that makes the weights of `guided` in Gomoku."""

from typing import BinaryIO

import click
import numpy as np

from ...games.gomoku.training import FINAL_STEPS, Schedule


@click.command(epilog="Example: python -m mctsplay.ai.training.guides.gomoku weights.npz")
@click.argument("output", type=click.File("wb", atomic=True))
@click.option("--rounds", type=click.IntRange(1), default=49, show_default=True, help="Of play and learning.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def main(output: BinaryIO, rounds: int, seed: int) -> None:
    """Learn Gomoku's weights by self-play. To use them, put OUTPUT in place of the package's weights.npz."""
    schedule = Schedule(seed)
    for number in range(1, rounds + 1):
        click.echo(schedule.run_round(number))
    schedule.learn(FINAL_STEPS)
    np.savez_compressed(output, **schedule.learner.weights()._asdict())


if __name__ == "__main__":
    main()
