"""The page's routes put together, with each kind of failure as an answer that it can show."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from tnb.core.errors import InputError
from tnb.web import deciding, downloads, looking
from tnb.web.presenting import Answer, with_state
from tnb.web.sitting import NotYetError, Sitting

STATIC = Path(__file__).with_name("static")
_STATUSES = {deciding.StaleError: 409, InputError: 400, OSError: 507, MemoryError: 400}


def create_app(sitting: Sitting) -> FastAPI:
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text
    app = FastAPI(openapi_url=None, telemetry={"auto_configure": False})
    app.state.sitting = sitting

    def refuse(_: Request, error: Exception) -> Answer:
        status = next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
        return Answer({"problem": sitting.words_for(error)}, status)

    def refuse_form(_: Request, error: Exception) -> Answer:
        assert isinstance(error, RequestValidationError)
        first = error.errors()[0]
        return Answer({"problem": f"{first['loc'][-1]}: {first['msg']}."}, 422)

    for kind in _STATUSES:
        app.add_exception_handler(kind, refuse)
    app.add_exception_handler(RequestValidationError, refuse_form)
    app.add_exception_handler(NotYetError, lambda *_: with_state(sitting, 202))
    for routes in (looking, deciding, downloads):
        app.include_router(routes.router, prefix="/api")
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    return app
