"""Files dropped on the desk."""

from functools import partial
from pathlib import Path

from fastapi import APIRouter, Request, Response

from paperkin import NotFoundError, Report
from paperkin.web import limits
from paperkin.web.desk.context import Desk, Form, body_of, desk_of, go, show
from paperkin.web.parameters import Name

router = APIRouter()


@router.put("/upload")
async def upload(request: Request, batch: Name, name: Name) -> Response:
    await desk_of(request).uploads.receive(batch, name, body_of(request, limits.UPLOAD_BYTES))
    return Response(status_code=204)


@router.post("/drop")
def drop(request: Request, form: Form) -> Response:
    desk, batch, choice = desk_of(request), form["batch"], form["clash"]
    if choice == "cancel":
        desk.uploads.discard(batch)
        return go(request, "sources")
    if desk.uploads.clashes(batch) and choice not in ("replace", "both"):
        return go(request, "drop", batch=batch)
    files = desk.uploads.keep(batch, replace=choice == "replace")
    names = ", ".join(file.name for file in files[:3]) + "…" * (len(files) > 3)
    return go(request, "job", id=desk.take_in("add", partial(_add, desk, files), names).id)


@router.get("/drop")
def confirm_replacing(request: Request, batch: Name) -> Response:
    return show(request, "clash", batch=batch, names=desk_of(request).uploads.clashes(batch))


@router.get("/files")
def files(request: Request) -> Response:
    return show(request, "files", names=[*desk_of(request).uploads.kept()])


@router.get("/delete")
def confirm_deletion(request: Request, name: Name) -> Response:
    _kept(request, name)
    return show(request, "delete", name=name)


@router.post("/delete")
def delete(request: Request, name: Name, form: Form) -> Response:
    form.require_consent()
    desk_of(request).writable()
    _kept(request, name).unlink()
    return go(request, "files", done="deleted")


def _kept(request: Request, name: str) -> Path:
    if path := desk_of(request).uploads.kept().get(name):
        return path
    raise NotFoundError(f"{name}: no such file or folder.")


def _add(desk: Desk, files: list[Path]) -> Report:
    """The folder is the one source, and once it is remembered its new files join it."""
    folder = desk.uploads.folder
    is_remembered = any(source.location == str(folder) for source in desk.library.sources)
    return desk.library.add(files if is_remembered else folder)
