"""Adding and syncing sources, and the page on which a job reports."""

from functools import partial
from pathlib import Path

from fastapi import APIRouter, Request, Response

from paperkin import Library, NotFoundError, SyncReport, UnfinishedError, UsageError
from paperkin.formats import check_sources
from paperkin.web.desk.context import Form, Posted, desk_of, go, show
from paperkin.web.desk.jobs import Job
from paperkin.web.parameters import Name

_PATIENCE_SECONDS = 0.5
_ZOTERO_FOLDERS = ("Zotero", "snap/zotero-snap/common/Zotero")

router = APIRouter()


@router.get("/sources")
def sources(request: Request, sheet: Name = "") -> Response:
    typed = Posted(kind="path", location=sheet, columns="title=") if sheet else Posted()
    return show(request, "sources", zotero=_zotero_folder(), typed=typed)


@router.post("/sources")
def add(request: Request, form: Form) -> Response:
    desk = desk_of(request)
    # A file manager's "Copy as path" puts it in quotes.
    location = form["location"].strip("\"'")
    if form["kind"] == "journal" and location and "://" not in location:
        location = f"https://{location}"
    try:
        if not location:
            raise UsageError("Name a file, a folder or an OAI-PMH address to add.")
        check_sources([location])
        columns = _columns(form["columns"])
    except (UsageError, NotFoundError, OSError) as error:
        return show(request, "sources", 400, zotero=_zotero_folder(), typed=form, error=str(error))
    sets = form["sets"].replace(",", " ").split()
    work = partial(desk.library.add, location, columns=columns, sets=sets)
    return go(request, "job", id=desk.take_in("add", work, location).id)


@router.post("/forget")
def forget(request: Request, form: Form) -> Response:
    form.require_consent()
    desk_of(request).writable().sources.forget(form["location"])
    return go(request, "sources", done="forgotten")


@router.get("/forget")
def confirm_forgetting(request: Request, location: Name) -> Response:
    return show(request, "forget", location=location)


@router.post("/sync")
def sync(request: Request, form: Form) -> Response:
    desk, is_preview = desk_of(request), bool(form["preview"])
    work = partial(desk.library.sync, dry_run=is_preview)
    return go(request, "job", id=desk.take_in("preview" if is_preview else "sync", work).id)


@router.get("/prune")
def confirm_pruning(request: Request, id: Name) -> Response:
    return show(request, "prune", job=_synced(request, id))


@router.post("/prune")
def prune(request: Request, id: Name, form: Form) -> Response:
    form.require_consent()
    desk = desk_of(request)
    work = partial(_prune, desk.library, _synced(request, id).result)
    return go(request, "job", id=desk.take_in("sync", work).id)


@router.get("/job")
def job_page(request: Request, id: Name) -> Response:
    job = desk_of(request).jobs.get(id)
    is_running = not job.ended.wait(_PATIENCE_SECONDS)
    is_answer = job.kind == "draft" and not is_running and job.result
    return show(request, "draft_findings" if is_answer else "job", job=job, is_running=is_running)


@router.post("/stop")
def stop(request: Request, id: Name) -> Response:
    job = desk_of(request).jobs.get(id)
    job.is_stopped = job.is_running
    return go(request, "duplicates") if job.kind == "duplicates" else go(request, "job", id=id)


def _synced(request: Request, job_id: str) -> Job:
    job = desk_of(request).jobs.get(job_id)
    if not isinstance(job.result, SyncReport):
        raise NotFoundError("This result is no longer kept.")
    return job


def _prune(library: Library, agreed: SyncReport) -> SyncReport:
    """Consent is to the papers that were listed, and not to any that have left since."""
    now = library.sync()
    if not set(now.left) <= set(agreed.left):
        raise UnfinishedError(
            "The sources have changed since, so nothing was removed. Look through the list again.",
            now,
        )
    return library.sync(prune=True)


def _columns(typed: str) -> dict[str, str]:
    pairs = [part.partition("=") for part in typed.split(";") if part.strip()]
    columns = {field.strip().lower(): header.strip() for field, _, header in pairs}
    if not all([*columns, *columns.values()]):
        raise UsageError("A column is given as FIELD=HEADER, such as title=Name.")
    return columns


def _zotero_folder() -> str:
    folders = (Path.home() / name for name in _ZOTERO_FOLDERS)
    return next((str(folder) for folder in folders if (folder / "zotero.sqlite").is_file()), "")
