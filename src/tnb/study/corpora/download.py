"""Download one file, with retries, and say in plain words why that failed."""

import gzip
import hashlib
import socket
import ssl
import zlib
from collections.abc import Callable
from http.client import IncompleteRead, responses
from pathlib import Path
from time import sleep
from typing import TypeVar, cast

import requests

from tnb.core.errors import InputError

Result = TypeVar("Result")

_REASONS: dict[type[BaseException] | tuple[type[BaseException], ...], str] = {
    requests.exceptions.ProxyError: "the proxy could not be reached, or refused",
    (requests.Timeout, TimeoutError): "the server did not answer in time",
    socket.gaierror: "the server's name was not found",
    ssl.SSLCertVerificationError: "the server's certificate is not trusted",
    ssl.SSLError: "no secure connection could be made",
    ConnectionRefusedError: "the connection was refused",
    (IncompleteRead, requests.exceptions.ChunkedEncodingError): "the download was cut short",
    ConnectionError: "the connection was lost",
    (gzip.BadGzipFile, zlib.error, EOFError): "the download was damaged",
}


def download(
    url: str,
    path: Path,
    checksum: str | None,
    verify: Callable[[Path, str], Result],
    timeout_seconds: float,
    retries: int,
) -> Result:
    """Write `path` and return what `verify` makes of it. Its refusal, too, is retried."""
    for attempt in range(retries + 1):
        sleep(min(attempt, 10))
        try:
            content = _content(url, checksum, timeout_seconds)
        except requests.HTTPError as error:
            status = cast(requests.Response, error.response).status_code
            answer = f"{status} {responses.get(status, '')}".strip()
            failure = InputError(f"{url} failed: the server answered {answer}.")
            if status < 500 and status not in (408, 429):
                break
        # The errors of requests are OSErrors, but for the ValueError of a malformed address.
        except (OSError, ValueError, zlib.error, EOFError) as error:
            failure = InputError(f"{url} failed: {_reason(error)}.")
        else:
            path.write_bytes(content)
            try:
                return verify(path, url)
            except InputError as refusal:
                failure = refusal
    raise failure


def _content(url: str, checksum: str | None, timeout: float) -> bytes:
    headers = {"Accept-Encoding": "gzip"}
    with requests.get(url, headers=headers, timeout=timeout, stream=True) as response:
        response.raise_for_status()
        # Some servers call a .tar.gz "gzip-encoded" and send it as it is. Without the header,
        # requests decodes nothing, and the checksum tells whether the encoding is real.
        encoded = "gzip" in response.raw.headers.pop("Content-Encoding", "").lower()
        sent = response.content
    is_the_file = not encoded or hashlib.sha256(sent).hexdigest() == checksum
    return sent if is_the_file else gzip.decompress(sent)


def _reason(error: BaseException) -> str:
    causes = [error]
    while cause := causes[-1].__cause__ or causes[-1].__context__:
        causes.append(cause)
    for kind, reason in _REASONS.items():
        if any(isinstance(cause, kind) for cause in causes):
            return reason
    return str(getattr(causes[-1], "strerror", None) or causes[-1]).rstrip(".")
