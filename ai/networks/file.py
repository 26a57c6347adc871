"""A network's file: ONNX, with metadata that names its game and guards against damage."""

import contextlib
import hashlib
import os
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...games import GAMES, Game, UserError
from ..games import profile_of

FORMAT = "1"
INPUTS, OUTPUTS = ("planes", "komi"), ("logits", "value", "owners")
LARGEST = 2**29  # bytes

# Keys of the metadata. The checksum is of the whole file, with UNSEALED in its own place.
FORMAT_KEY, GAME_KEY, CHECKSUM_KEY = "mctsplay.format", "mctsplay.game", "mctsplay.sha256"
UNSEALED = "0" * 63 + "x"

# In order of preference. onnxruntime's others are remote, or not for several threads at once.
GPU_PROVIDERS = ("CUDAExecutionProvider", "MIGraphXExecutionProvider")


class BadNetwork(UserError):
    """The message names the file, and what is wrong with it."""


def metadata(game: str) -> dict[str, str]:
    return {FORMAT_KEY: FORMAT, GAME_KEY: game, CHECKSUM_KEY: UNSEALED}


def sealed(content: bytes) -> bytes:
    return content.replace(UNSEALED.encode(), hashlib.sha256(content).hexdigest().encode())


def has_network(game: Game) -> bool:
    return profile_of(game).network_file is not None


def path_of(game: Game, name: str | None) -> Path:
    """The shipped network, or the named file, or the best of the named training folder."""
    if name is None:
        if not (shipped := profile_of(game).network_file):
            raise BadNetwork(f"no network ships for {game.title}; train one, and name it with net=FILE")
        return shipped
    path = Path(os.path.expanduser(name))
    return path / "best.onnx" if path.is_dir() else path


def open_session(game: Game, path: Path) -> Any:
    try:
        status = path.stat()
        if not path.is_file() or status.st_size > LARGEST:
            raise BadNetwork(f"{path}: a network must be a file of at most {LARGEST // 2**20} MiB")
        session, name = _load(path, status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise BadNetwork(f"{path}: {error.strerror}") from None
    if name != game.name:
        title = GAMES[name].title if name in GAMES else repr(name)
        raise BadNetwork(f"{path} is a network for {title}, not for {game.title}")
    return session


@lru_cache(maxsize=4)  # a match makes new players for every game
def _load(path: Path, *_version: int) -> tuple[Any, str]:
    content = path.read_bytes()
    if not (session := _start(content)):
        raise BadNetwork(f"{path} is damaged, or is not an ONNX file")
    found = session.get_modelmeta().custom_metadata_map
    checksum = found.get(CHECKSUM_KEY)
    if checksum and sealed(content.replace(checksum.encode(), UNSEALED.encode())) != content:
        raise BadNetwork(f"{path} is damaged: its checksum does not match")
    if not found.keys() >= {FORMAT_KEY, GAME_KEY}:
        raise BadNetwork(f"{path} is an ONNX file, but not a network made by mctsplay train")
    if found[FORMAT_KEY] != FORMAT:
        raise BadNetwork(f"{path} has format {found[FORMAT_KEY]:.20}, which needs a newer mctsplay")
    return session, found[GAME_KEY]


def _start(content: bytes) -> Any:
    """On a GPU if onnxruntime has one that works, or else on the CPU. None if the file is at fault."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # some builds for Windows ignore ORT_DISABLE_TELEMETRY
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the search has threads of its own
    options.log_severity_level = 4
    gpus = [name for name in GPU_PROVIDERS if name in onnxruntime.get_available_providers()]
    for provider in (*gpus, "CPUExecutionProvider"):
        with contextlib.suppress(Exception):  # its errors share no base class
            # Its own fallback would print to standard output, which protocols and JSON need.
            return onnxruntime.InferenceSession(content, options, [provider], enable_fallback=0)
    return None
