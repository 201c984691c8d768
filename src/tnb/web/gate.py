"""What every request must pass, and what every answer tells the browser to enforce."""

from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
MOST_BYTES = 1_000_000
_POLICY = [
    "default-src 'none'",
    *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect")),
    *(f"{kind} 'none'" for kind in ("base-uri", "form-action", "frame-ancestors", "trusted-types")),
    "require-trusted-types-for 'script'",  # with no policy allowed, no string can become markup
]
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Gate:
    """The token starts every path. A cookie would also go to every other port of this machine."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._root = app, f"/{token}"
        suffix = "" if port == 80 else f":{port}"
        self._hosts = [[LOOPBACK + suffix], [f"localhost{suffix}"]]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._own_answer(scope) or self._app
        await answer({**scope, "root_path": self._root}, receive, send_guarded)

    def _own_answer(self, scope: Scope) -> Response | None:
        headers, path = Headers(scope=scope), scope["path"]
        is_ours = headers.getlist("host") in self._hosts
        if not is_ours or headers.getlist("origin") not in ([], [f"http://{headers['host']}"]):
            return PlainTextResponse("A review answers only to its own page.", 403)
        given = "/".join(path.split("/")[:2]).encode(errors="replace")
        if not compare_digest(given, self._root.encode()):
            advice = "Open the whole address that `tnb review` printed. It changes at each start."
            return PlainTextResponse(advice, 403)
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MOST_BYTES:
            return PlainTextResponse(
                f"A request states its length, up to {MOST_BYTES:,} bytes.", 413
            )
        return RedirectResponse(f"{path}/") if path == self._root else None
