"""Serve the page on this machine only, until the process is interrupted."""

import errno
import secrets
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.web.app import create_app
from tnb.web.gate import LOOPBACK, Gate
from tnb.web.sitting import Sitting

# A browser keeps an unsaved decision by port, so a restart should get the same one.
USUAL_PORTS = range(8437, 8447)
_PATIENCE_SECONDS = 2.0


def serve(sitting: Sitting, port: int | None, announce: Callable[[str], None]) -> None:
    """The slow work stays on this thread, where an interrupt unwinds it and leaves no half file."""
    token = secrets.token_urlsafe(24)
    with listen(port) as listener:
        port = listener.getsockname()[1]
        address = f"http://{LOOPBACK}:{port}/{token}/"
        with _running(Gate(create_app(sitting), token, port), listener):
            # Most mistakes show within this time, and are then told without opening a browser.
            with _by_the_end_or_after(_PATIENCE_SECONDS, announce, address):
                sitting.begin()
            sitting.work()


def listen(port: int | None) -> socket.socket:
    for usual in USUAL_PORTS if port is None else ():
        with suppress(OSError):
            return socket.create_server((LOOPBACK, usual))
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        is_taken = error.errno == errno.EADDRINUSE
        cause = "is in use, perhaps by another review" if is_taken else "is not allowed"
        advice = "Leave out ", Option("port"), " to get a free one."
        raise InputError(f"Port {port} {cause}. ", *advice) from None


@contextmanager
def _running(app: Gate, listener: socket.socket) -> Iterator[None]:
    # Otherwise the body of each answer waits 40 ms for the acknowledgement of its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        app,
        log_level="error",  # a log of requests would hold the token
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=300,  # slow work can stall this thread for longer than the usual 5 s
        timeout_graceful_shutdown=5,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()


@contextmanager
def _by_the_end_or_after(seconds: float, tell: Callable[[str], None], text: str) -> Iterator[None]:
    first = threading.Lock()

    def once() -> None:
        if first.acquire(blocking=False):
            tell(text)

    timer = threading.Timer(seconds, once)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
    once()
