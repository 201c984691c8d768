"""What all routes share: access to the session, and the form of a JSON response."""

import json
from collections.abc import Mapping
from typing import Annotated

from fastapi import Depends, Request, status
from fastapi.responses import JSONResponse

from tnb.web.session import Session
from tnb.web.state import state_json


class AsciiJSONResponse(JSONResponse):
    """A JSON response in ASCII, since a text may hold a lone surrogate, which UTF-8 cannot."""

    def render(self, content: object) -> bytes:
        """Return the content as JSON in ASCII bytes. NaN and infinity raise `ValueError`."""
        return json.dumps(content, allow_nan=False).encode()


async def _session_of(request: Request) -> Session:
    """Return the session that the request's application serves."""
    return request.app.state.session


# FastAPI hands the session to a route's parameter of this type.
CurrentSession = Annotated[Session, Depends(_session_of)]


def state_response(
    session: Session,
    extra: Mapping[str, object] | None = None,
    status_code: int = status.HTTP_200_OK,
) -> AsciiJSONResponse:
    """Return JSON with the session's current state under "state", and the keys of `extra`."""
    content: dict[str, object] = {"state": state_json(session)}
    content.update(extra or {})
    return AsciiJSONResponse(content, status_code)
