"""Fetches a published network. Only `mctsplay networks add` calls this."""

import hashlib
from collections.abc import Callable, Iterator
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from ...games import UserError
from ..games import Published

TIMEOUT = 30  # seconds of silence


class BadDownload(UserError):
    def __init__(self, network: Published, cause: str) -> None:
        super().__init__(
            f"could not download {network.address}: {cause}. Nothing was kept. Try again,"
            " or fetch the file another way and give it to `mctsplay networks add FILE`"
        )


def download(network: Published, report: Callable[[float], None]) -> Iterator[bytes]:
    """Its bytes, which are sound only if this ends without an error. `report` is told the share so far."""
    digest, count = hashlib.sha256(), 0
    try:
        with urlopen(Request(network.address, headers={"User-Agent": "mctsplay"}), timeout=TIMEOUT) as reply:
            while chunk := reply.read1(2**16):
                if (count := count + len(chunk)) > network.size:
                    raise BadDownload(network, f"it is larger than the {network.size:,} bytes expected")
                digest.update(chunk)
                report(count / network.size)
                yield chunk
    except HTTPError as error:
        error.close()
        raise BadDownload(network, f"the server answered HTTP {error.code} {error.reason:.60}") from None
    except URLError as error:
        raise BadDownload(network, f"the server cannot be reached ({error.reason})") from None
    except TimeoutError:
        raise BadDownload(network, f"the server was silent for {TIMEOUT} seconds") from None
    except (OSError, HTTPException):
        pass  # a broken connection, which the count shows
    if count < network.size:
        raise BadDownload(network, f"the connection ended after {count:,} of {network.size:,} bytes")
    if digest.hexdigest() not in network.checksums:
        raise BadDownload(network, f"its SHA-256 is {digest.hexdigest()}, not {network.checksums[0]}")
