"""The checks that every request must pass, and the headers that every response carries."""

from secrets import compare_digest

from starlette import status
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 1_000_000
_DEFAULT_HTTP_PORT = 80  # which browsers leave out of the Host header
_STATUS_TOO_LARGE = 413  # Starlette's name for it depends on the version

_CONTENT_SECURITY_POLICY = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With trusted types required and no policy allowed, no string can become markup.
    "trusted-types 'none'",
    "require-trusted-types-for 'script'",
]
_SECURITY_HEADERS = {
    "Content-Security-Policy": "; ".join(_CONTENT_SECURITY_POLICY),
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class SecurityMiddleware:
    """Lets only the review's own page reach `app`, and adds security headers to every response.

    A request must be addressed to this machine at `port`, come from no other site, and have the
    secret `token` as the first part of its path. The token is not kept in a cookie, because a
    cookie would also go to every other port of this machine.
    """

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app = app
        self._root_path = f"/{token}"
        port_suffix = "" if port == _DEFAULT_HTTP_PORT else f":{port}"
        self._allowed_hosts = {f"{LOOPBACK}{port_suffix}", f"localhost{port_suffix}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Handle one request: refuse it, redirect it, or pass it on to the application."""

        async def send_with_security_headers(message: Message) -> None:
            """Send a part of the response, adding the security headers if it is the head."""
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SECURITY_HEADERS)
            await send(message)

        handler = self._refusal_or_redirect(scope) or self._app
        scope_below_token = {**scope, "root_path": self._root_path}
        await handler(scope_below_token, receive, send_with_security_headers)

    def _refusal_or_redirect(self, scope: Scope) -> Response | None:
        """Return the response to a request that must not reach the application, or else None.

        A wrong host, origin or token gets 403, and a body that is too long or of unknown length
        413. The token without a final slash is redirected to the path with one.
        """
        headers = Headers(scope=scope)
        path = scope["path"]
        if not self._has_allowed_host_and_origin(headers):
            reason = "A review answers only to its own page."
            return PlainTextResponse(reason, status.HTTP_403_FORBIDDEN)
        if not self._starts_with_token(path):
            advice = "Open the whole address that `tnb review` printed. It changes at each start."
            return PlainTextResponse(advice, status.HTTP_403_FORBIDDEN)
        if not _has_allowed_length(headers):
            rule = f"A request states its length, up to {MAX_REQUEST_BYTES:,} bytes."
            return PlainTextResponse(rule, _STATUS_TOO_LARGE)
        if path == self._root_path:
            # Without the final slash, the page's relative addresses would lose the token.
            return RedirectResponse(f"{path}/")
        return None

    def _has_allowed_host_and_origin(self, headers: Headers) -> bool:
        """Return whether the request names this server as its one host, and no other origin."""
        hosts = headers.getlist("host")
        if len(hosts) != 1 or hosts[0] not in self._allowed_hosts:
            return False
        origins = headers.getlist("origin")
        return not origins or origins == [f"http://{hosts[0]}"]

    def _starts_with_token(self, path: str) -> bool:
        """Return whether the path's first segment is the token, comparing in constant time."""
        first_segment = "/".join(path.split("/")[:2])  # with its leading slash
        return compare_digest(first_segment.encode(errors="replace"), self._root_path.encode())


def _has_allowed_length(headers: Headers) -> bool:
    """Return whether the request's body has a known length of at most `MAX_REQUEST_BYTES`."""
    if "transfer-encoding" in headers:
        return False
    return int(headers.get("content-length", 0)) <= MAX_REQUEST_BYTES
