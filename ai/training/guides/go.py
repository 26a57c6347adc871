"""The command that fits the priors of `guided` in Go to the searches that `mctsplay train go` has stored."""

from pathlib import Path
from typing import BinaryIO

import click
import numpy as np

from ...games.go.training import descend, examples
from ..buffer import SHARPNESS
from ..folder import Folder


@click.command(epilog="Example: python -m mctsplay.ai.training.guides.go train-go priors.npz")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", type=click.File("wb", atomic=True))
@click.option("--epochs", type=click.IntRange(1), default=3, show_default=True)
def main(folder: Path, output: BinaryIO, epochs: int) -> None:
    """Learn Go's priors from FOLDER's games. To use them, put OUTPUT in place of the package's priors.npz."""
    records = [record for _, records in Folder(folder).games() for record in records]
    order = np.random.default_rng(0).permutation(len(records))
    data = [example for index in order for example in examples(records[index], SHARPNESS)]
    weights = descend(data, epochs, click.echo)
    np.savez_compressed(
        output, allow_pickle=False, **{name: each.astype(np.float16) for name, each in weights.items()}
    )


if __name__ == "__main__":
    main()
