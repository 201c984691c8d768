"""Download one file, with retries, and say in plain words why that failed."""

import gzip
import hashlib
import socket
import ssl
import zlib
from collections.abc import Callable
from http import HTTPStatus
from http.client import IncompleteRead, responses
from pathlib import Path
from time import sleep
from typing import TypeVar

import requests

from tnb.core.errors import InputError
from tnb.study.corpora.entries import DownloadOptions

Verified = TypeVar("Verified")

_LONGEST_PAUSE_SECONDS = 10
# The first entry that matches an error, or any error behind it, explains the failure.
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
    verify: Callable[[Path, str], Verified],
    options: DownloadOptions,
) -> Verified:
    """Download the URL to `path`, check it by calling `verify(path, url)`, and return its result.

    A failed request or an `InputError` from `verify` is retried after a pause, up to
    `options["retries"]` times. A lasting HTTP error, such as 404, is not. The last failure is
    raised as an `InputError`. `checksum` is the file's SHA-256, if that is known, and serves only
    to tell whether the server has compressed the file.
    """
    for attempt in range(options["retries"] + 1):
        sleep(min(attempt, _LONGEST_PAUSE_SECONDS))
        try:
            content = _request_content(url, checksum, options["timeout_seconds"])
        except requests.HTTPError as error:
            assert error.response is not None  # `raise_for_status` always attaches it
            status = error.response.status_code
            answer = f"{status} {responses.get(status, '')}".strip()
            failure = InputError(f"{url} failed: the server answered {answer}.")
            if not _is_worth_retrying(status):
                break
        # The errors of requests are OSErrors, but for the ValueError of a malformed address.
        except (OSError, ValueError, zlib.error, EOFError) as error:
            failure = InputError(f"{url} failed: {_explain_failure(error)}.")
        else:
            path.write_bytes(content)
            try:
                return verify(path, url)
            except InputError as refusal:
                failure = refusal
    raise failure


def _is_worth_retrying(status: int) -> bool:
    """Return whether an HTTP error status may be temporary: 408, 429, or 500 and above."""
    is_servers_fault = status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return is_servers_fault or status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def _request_content(url: str, checksum: str | None, timeout_seconds: float) -> bytes:
    """Request the URL once, and return the file's bytes. An HTTP error status is raised.

    An answer that is marked as gzip-encoded is decompressed, unless it already has the `checksum`.
    """
    headers = {"Accept-Encoding": "gzip"}
    with requests.get(url, headers=headers, timeout=timeout_seconds, stream=True) as response:
        response.raise_for_status()
        # Some servers call a .tar.gz "gzip-encoded" and send it as it is. Without the header,
        # requests decodes nothing, and the checksum tells whether the encoding is real.
        declared_encoding = response.raw.headers.pop("Content-Encoding", "")
        received = response.content
    if "gzip" not in declared_encoding.lower() or hashlib.sha256(received).hexdigest() == checksum:
        return received
    return gzip.decompress(received)


def _explain_failure(error: BaseException) -> str:
    """Return in plain words why a request failed, judged by the error and those that caused it."""
    chain = []
    link: BaseException | None = error
    while link is not None:
        chain.append(link)
        link = link.__cause__ or link.__context__
    for error_types, reason in _REASONS.items():
        if any(isinstance(cause, error_types) for cause in chain):
            return reason
    root_cause = chain[-1]
    return str(getattr(root_cause, "strerror", None) or root_cause).rstrip(".")
