"""The results as a file for the browser to save. The page names a format, and never a path."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fastapi import APIRouter, Response

from tnb.web.presenting import ThisSitting

router = APIRouter()


@router.get("/download")
def download(
    sitting: ThisSitting,
    ending: Literal["csv", "tsv", "xlsx", "ris", "jsonl", "json", "parquet"],
    only: str | None = None,
) -> Response:
    with TemporaryDirectory() as folder:
        path = Path(folder, f"results.{ending}")
        sitting.prepared_review.export(path, only=only, escape_formulas=True)
        headers = {"Content-Disposition": f'attachment; filename="{path.name}"'}
        return Response(path.read_bytes(), headers=headers, media_type="application/octet-stream")
