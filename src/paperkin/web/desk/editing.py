"""Correcting, hiding and removing a paper."""

from fastapi import APIRouter, Request, Response

from paperkin import Paper, PaperkinError, UsageError
from paperkin.web.desk.context import Form, Posted, desk_of, go, go_back, show
from paperkin.web.parameters import Name

_CITATION = ("key", "volume", "number", "pages", "publisher")

router = APIRouter()


@router.get("/edit")
def edit_page(request: Request, id: Name) -> Response:
    return _editor(request, id, Posted())


@router.post("/edit")
def edit(request: Request, id: Name, form: Form) -> Response:
    desk = desk_of(request)
    try:
        if changes := _changes(form):
            desk.writable().edit(id, changes)
            desk.duplicates = None
    except PaperkinError as error:
        return _editor(request, id, form, str(error))
    return go(request, "paper", id=id, done="saved" if changes else "")


@router.post("/revert")
def revert(request: Request, id: Name, form: Form) -> Response:
    desk_of(request).writable().edit(id, {form["field"]: None}, undo=True)
    return go(request, "edit", id=id, done="reverted")


@router.post("/hide")
def hide(request: Request, form: Form) -> Response:
    desk_of(request).writable().hide(form["id"], undo=bool(form["undo"]))
    return go_back(request, form["back"], "shown" if form["undo"] else "hidden")


@router.get("/remove")
def confirm_removal(request: Request, id: Name) -> Response:
    return show(request, "remove", paper=desk_of(request).library.get(id))


@router.post("/remove")
def remove(request: Request, id: Name, form: Form) -> Response:
    form.require_consent()
    desk_of(request).writable().remove(id)
    return go(request, "", done="removed")


def _editor(request: Request, paper_id: str, typed: Posted, error: str = "") -> Response:
    library = desk_of(request).library
    paper = library.get(paper_id)
    state = {"paper": paper, "values": _values(paper), "edits": library.edits(paper.id)}
    return show(request, "edit", 400 if error else 200, typed=typed, error=error, **state)


def _values(paper: Paper) -> dict[str, str]:
    values = {name: paper.citation.get(name, "") for name in _CITATION}
    values |= {n: str(getattr(paper, n) or "") for n in ("venue", "year", "doi", "url", "lang")}
    values |= {name: "; ".join(getattr(paper, name)) for name in ("authors", "affiliations")}
    for text in paper.texts:
        values[f"title:{text.lang}"] = text.title
        values[f"abstract:{text.lang}"] = text.abstract
        values[f"keywords:{text.lang}"] = "; ".join(text.keywords)
    return values


def _changes(form: Posted) -> dict[str, str]:
    """Only what differs from what the page showed: the other fields go on following the sources."""
    shown = {name[4:]: value for name, value in form.items() if name.startswith("was:")}
    changes = {name: form[name] for name, value in shown.items() if form[name] != value}
    added = {field: form[f"new-{field}"] for field in ("title", "abstract") if form[f"new-{field}"]}
    if added and not form["new-lang"]:
        raise UsageError("Name the language of the new text.")
    return changes | {f"{field}:{form['new-lang']}": value for field, value in added.items()}
