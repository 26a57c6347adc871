"""The networks that a user has added, as `networks/GAME/NAME.SUFFIX` in the data folder.

Records hold these names, so a name is never given to a second network while it has one.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from ...games import GAMES
from ...games.atomic import write_chunks
from ...games.folders import data_folder
from ..games import Published, profile_named

NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,79}")
SHIPPED = "shipped"


def folder() -> Path:
    return data_folder().absolute() / "networks"


def added() -> dict[str, Path]:
    files = (file for game in GAMES for file in sorted((folder() / game).glob("*.*")))
    return {name: file for file in files if NAME.fullmatch(name := file.name.partition(".")[0])}


def published() -> dict[str, tuple[str, Published]]:
    """Those that can be downloaded, each with the name of its game."""
    kinds = {game: kind for game in GAMES if (kind := profile_named(game).foreign_networks)}
    return {each.name: (game, each) for game, kind in kinds.items() for each in kind.published}


def locate(net: str) -> str:
    """The file or folder that `net=` means. An added name comes before a file of that name."""
    return str(added().get(net, net)) if NAME.fullmatch(net) else os.path.expanduser(net)


def from_anywhere(net: str) -> str:
    """The same network from any working folder. A name stays one even while its file is missing."""
    is_name = NAME.fullmatch(net) and (net in added() or not os.path.exists(net))
    return net if is_name else os.path.abspath(os.path.expanduser(net))


def keep(game: str, file_name: str, chunks: Iterable[bytes]) -> None:
    """The file appears whole, or not at all if `chunks` raises."""
    (home := folder() / game).mkdir(parents=True, exist_ok=True)
    write_chunks(home / file_name, chunks)
