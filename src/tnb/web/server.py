"""Serve the review page on this machine only, until the process is interrupted."""

import errno
import secrets
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn
from starlette.types import ASGIApp

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.web.app import create_app
from tnb.web.security import LOOPBACK, SecurityMiddleware
from tnb.web.session import Session

# A browser keeps an unsaved decision by port, so a restart should get the same one.
DEFAULT_PORTS = range(8437, 8447)
_ANY_FREE_PORT = 0
_TOKEN_BYTES = 24
# Most mistakes show within this time, and are then reported without opening a browser.
_ANNOUNCE_AFTER_SECONDS = 2.0


def serve(session: Session, port: int | None, announce: Callable[[str], None]) -> None:
    """Serve the session's page until an interrupt, and call `announce` once with its address.

    Requests are answered on other threads. The session's slow work stays on the calling one, where
    an interrupt unwinds it and leaves no half-written file.
    """
    token = secrets.token_urlsafe(_TOKEN_BYTES)
    with open_listener(port) as listener:
        bound_port = listener.getsockname()[1]
        address = f"http://{LOOPBACK}:{bound_port}/{token}/"
        app = SecurityMiddleware(create_app(session), token, bound_port)
        with _serving_in_background(app, listener):
            with _calling_on_success_or_timeout(lambda: announce(address), _ANNOUNCE_AFTER_SECONDS):
                session.open_review_or_preview()
            session.run_jobs_forever()


def open_listener(port: int | None) -> socket.socket:
    """Return a socket that listens on this machine's loopback address, at `port`.

    Without a port, take the first free one of `DEFAULT_PORTS`, or failing that any free one. A
    `port` that is taken or not allowed raises `InputError`.
    """
    if port is None:
        for default_port in DEFAULT_PORTS:
            with suppress(OSError):
                return socket.create_server((LOOPBACK, default_port))
    try:
        return socket.create_server((LOOPBACK, port or _ANY_FREE_PORT))
    except OSError as error:
        is_taken = error.errno == errno.EADDRINUSE
        cause = "is in use, perhaps by another review" if is_taken else "is not allowed"
        raise InputError(
            f"Port {port} {cause}. Leave out ", Option("port"), " to get a free one."
        ) from None


@contextmanager
def _serving_in_background(app: ASGIApp, listener: socket.socket) -> Iterator[None]:
    """Answer the listener's requests with `app` on another thread, while the block runs."""
    # Otherwise the body of each response waits 40 ms for the acknowledgement of its head.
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
    thread = threading.Thread(target=server.run, kwargs={"sockets": [listener]}, daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()


@contextmanager
def _calling_on_success_or_timeout(action: Callable[[], None], seconds: float) -> Iterator[None]:
    """Call `action` once: when the block has succeeded, or after `seconds` if that is sooner.

    If the block fails within that time, `action` is never called.
    """
    was_called = threading.Lock()  # the first caller takes it, and never releases it

    def call_once() -> None:
        """Call `action`, unless the timer or the end of the block has done so already."""
        if was_called.acquire(blocking=False):
            action()

    timer = threading.Timer(seconds, call_once)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
    call_once()
