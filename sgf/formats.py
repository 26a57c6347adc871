"""From a file's bytes to its text, and the formats that are refused by name."""

import codecs
import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from ..games import GAMES, BadOption
from ..games.dialect import Format
from .errors import MAX_FILE_BYTES, BadRecord
from .movelists import USUAL_GAME

_BLOCK = 1024  # bytes
_UNPACK = "unpack it first"
_CHESS = rb'\s*\[\w+ ".*\d\. ?(?:[NQRK][a-h]?x?[a-h][1-8]|O-O)\s'
_UNREAD = (
    Format("a zip archive", rb"PK\x03\x04", ".zip", _UNPACK),
    Format("a gzip archive", rb"\x1f\x8b", ".gz .tgz .sgfz", _UNPACK),
    Format("a bzip2 archive", rb"BZh[1-9]1AY", ".bz2", _UNPACK),
    Format("an xz archive", rb"\xfd7zXZ", ".xz", _UNPACK),
    Format("a 7z archive", rb"7z\xbc\xaf", ".7z", _UNPACK),
    Format("a RAR archive", rb"Rar!\x1a", ".rar", _UNPACK),
    Format("a tar archive", rb".{257}ustar[\x00 ]", ".tar", _UNPACK),
    Format("a PDF document", rb"%PDF-", ".pdf"),
    Format("an RTF document", rb"\{\\rtf", ".rtf", "save it as plain text"),
    Format("an image", rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", ".png .jpg .jpeg .gif"),
    *(each for kind in GAMES.values() for each in kind.dialect.other_formats),
    Format("a chess PGN", _CHESS, "", f"{USUAL_GAME.title} PGN is read"),
)


def read_bytes(path: Path) -> bytes:
    with open(path, "rb") as file:
        if os.fstat(file.fileno()).st_size <= MAX_FILE_BYTES:
            data = file.read(MAX_FILE_BYTES + 1)  # a pipe has no size to ask for
            if len(data) <= MAX_FILE_BYTES:
                return data
    raise BadRecord(f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB; split it first")


def refuse_by_content(source: str, data: bytes) -> None:
    head = data[:4096].removeprefix(codecs.BOM_UTF8)
    for name, start, _, advice in _UNREAD:
        if re.match(start, head, re.DOTALL):
            raise _refusal(source, name, advice)


def refuse_by_extension(source: str) -> None:
    for name, _, extensions, advice in _UNREAD:
        if Path(source).suffix.lower() in extensions.split():
            raise _refusal(source, name, advice)


def _refusal(source: str, name: str, advice: str) -> BadRecord:
    return BadRecord(f"{source} is {name}, which mctsplay does not read; {advice}")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text, and its encoding if that had to be guessed or some bytes did not fit it."""
    if encoding:
        try:
            text = data.decode(encoding, "replace").removeprefix("\ufeff")
        except (LookupError, ValueError):
            raise BadOption(f"--encoding must be a name such as utf-8 or gbk, not {encoding!r}") from None
        return text, encoding if "\ufffd" in text else None
    for name in _stated_encodings(data):
        with contextlib.suppress(LookupError, ValueError):
            return data.decode(name), None
    import chardet  # slow to import

    # It reads only the start of what it is given, and plain ASCII would tell it nothing.
    blocks = range(0, len(data), _BLOCK)
    start = next(start for start in blocks if not data[start : start + _BLOCK].isascii())
    guess = (chardet.detect(data[start:])["encoding"] or "windows-1252").lower()
    return data.decode(guess, "replace"), guess


def _stated_encodings(data: bytes) -> Iterator[str]:
    """The likeliest first. Text that is valid UTF-8 is UTF-8, whatever CA says."""
    yield "utf-8-sig"
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        yield "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield "utf-16"
    if declared := re.search(rb"CA\s*\[\s*([-\w]{2,30})\s*\]", data):
        name = declared[1].decode().lower().removeprefix("x-")
        yield from (name, name.replace("-", ""))  # as in GB-2312
