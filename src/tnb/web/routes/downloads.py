"""The route that gives the results as a file. The page names a format, and never a path."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fastapi import APIRouter, Response

from tnb.web.routes.responses import CurrentSession

router = APIRouter()


@router.get("/download")
def download_results(
    session: CurrentSession,
    ending: Literal["csv", "tsv", "xlsx", "ris", "jsonl", "json", "parquet"],
    only: str | None = None,
) -> Response:
    """Return the rows with their labels and guesses as a download, in the format of `ending`.

    `only` keeps the rows of one label. Cells that look like formulas are escaped. Until the model
    is ready, the response is 202.
    """
    with TemporaryDirectory() as folder:
        path = Path(folder, f"results.{ending}")
        session.prepared_review.export(path, only=only, escape_formulas=True)
        content = path.read_bytes()
    headers = {"Content-Disposition": f'attachment; filename="{path.name}"'}
    return Response(content, headers=headers, media_type="application/octet-stream")
