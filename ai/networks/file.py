"""A network's file: ONNX, with metadata that names its game and guards against damage.

Another program's network is converted to ONNX when it is first used, and kept in the cache.
"""

import contextlib
import hashlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...games import GAMES, Game, UserError, create
from ...games.native.cache import Stored
from ...games.native.fingerprint import Fingerprint
from ..games import ForeignNetworks, foreign_kind, profile_of
from .library import locate

FORMAT = "1"
INPUTS, OUTPUTS = ("planes", "komi"), ("logits", "value", "owners")
LARGEST = 2**29  # bytes
CONVERTER = 2  # raise it when a conversion's result changes, or the cache will serve the old one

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
    """The named network's file, or else the shipped one."""
    if name is None:
        if not (shipped := profile_of(game).network_file):
            raise BadNetwork(f"no network ships for {game.title}; train one, and name it with net=FILE")
        return shipped
    return file_of(name)


def file_of(name: str) -> Path:
    """The added network, or the named file, or the best of the named training folder."""
    path = Path(locate(name))
    return path / "best.onnx" if path.is_dir() else path


def game_of(path: Path) -> Game:
    """A new game of the kind that this network plays."""
    for game in map(create, GAMES):
        if foreign_kind(game, path.name):
            return game
    with _naming(path):
        name = _load(path, *_version(path))[1]
    if name not in GAMES:
        raise BadNetwork(f"{path} is a network for {name!r:.40}, which is not one of our games")
    return create(name)


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_converted(game: Game, path: Path) -> bool:
    """Whether opening this file takes no long wait."""
    with _naming(path):
        return not foreign_kind(game, path.name) or _in_cache(path, *_version(path)).exists()


def convert(game: Game, path: Path, report: Callable[[float], None]) -> None:
    """Do now what `open_session` would have to. `report` is told what share of the work is done."""
    with _naming(path):
        if kind := foreign_kind(game, path.name):
            _converted(kind, path, report)


def open_session(game: Game, path: Path) -> Any:
    with _naming(path):
        if kind := foreign_kind(game, path.name):
            return _load_foreign(kind, path, *_version(path))
        session, name = _load(path, *_version(path))
    if name != game.name:
        title = GAMES[name].title if name in GAMES else repr(name)
        raise BadNetwork(f"{path} is a network for {title}, not for {game.title}")
    return session


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        # The advice comes first, since a screen shows only one line.
        advice = "choose with `mctsplay networks use`, or put it back"
        raise BadNetwork(f"{path.name} is missing; {advice} ({path}: {error.strerror})") from None
    except OSError as error:
        raise BadNetwork(f"{path}: {error.strerror}") from None


def _version(path: Path) -> tuple[int, int]:
    status = path.stat()
    if not path.is_file() or status.st_size > LARGEST:
        raise BadNetwork(f"{path}: a network must be a file of at most {LARGEST // 2**20} MiB")
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=4)
def _in_cache(path: Path, *_version: int) -> Stored:
    return Stored(Fingerprint(f"{CONVERTER} {checksum(path)}", {}))


def _converted(kind: ForeignNetworks, path: Path, report: Callable[[float], None]) -> bytes:
    """In 8-bit integers for a CPU, where they are about three times as quick, and in floats for a GPU."""
    stored, machine = _in_cache(path, *_version(path)), "gpu" if _gpus() else "cpu"
    if not (content := stored.read(machine)):
        try:
            content = kind.convert(path.read_bytes(), start_session, machine == "cpu", report)
        except UserError as fault:
            raise BadNetwork(f"{path} {fault}") from None
        stored.write(machine, content)
    return content


@lru_cache(maxsize=2)
def _load_foreign(kind: ForeignNetworks, path: Path, *_version: int) -> Any:
    return start_session(_converted(kind, path, lambda share: None))


@lru_cache(maxsize=4)  # a match makes new players for every game
def _load(path: Path, *_version: int) -> tuple[Any, str]:
    content = path.read_bytes()
    if not (session := start_session(content)):
        raise BadNetwork(f"{path} is damaged, or is not an ONNX file")
    found = session.get_modelmeta().custom_metadata_map
    seal = found.get(CHECKSUM_KEY)
    if seal and sealed(content.replace(seal.encode(), UNSEALED.encode())) != content:
        raise BadNetwork(f"{path} is damaged: its checksum does not match")
    if not found.keys() >= {FORMAT_KEY, GAME_KEY}:
        raise BadNetwork(f"{path} is an ONNX file, but not a network made by mctsplay train")
    if found[FORMAT_KEY] != FORMAT:
        raise BadNetwork(f"{path} has format {found[FORMAT_KEY]:.20}, which needs a newer mctsplay")
    return session, found[GAME_KEY]


def _gpus() -> list[str]:
    import onnxruntime

    return [name for name in GPU_PROVIDERS if name in onnxruntime.get_available_providers()]


def start_session(content: bytes) -> Any:
    """On a GPU if onnxruntime has one that works, or else on the CPU. None if the file is at fault."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # some builds for Windows ignore ORT_DISABLE_TELEMETRY
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the search has threads of its own
    options.log_severity_level = 4
    for provider in (*_gpus(), "CPUExecutionProvider"):
        with contextlib.suppress(Exception):  # its errors share no base class
            # Its own fallback would print to standard output, which protocols and JSON need.
            return onnxruntime.InferenceSession(content, options, [provider], enable_fallback=0)
    return None
