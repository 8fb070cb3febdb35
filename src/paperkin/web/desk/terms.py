"""Seeing and teaching translations, and the searches that show which are wanted."""

from io import StringIO
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from paperkin import PaperkinError, SearchLog, UsageError
from paperkin.web.desk.context import Form, Posted, desk_of, go, go_back, own_page, show
from paperkin.web.parameters import Name, Words

_ENTRIES = 100
_MISSING = 50
_QUERIES = 30

router = APIRouter()


class TermForm(BaseModel):
    term: Name = ""
    lang: Name = ""
    paired: Name = Field("", description="What a result matched the term with.")
    back: Words = ""


@router.get("/terms")
def terms(request: Request, asked: Annotated[TermForm, Query()]) -> Response:
    return _term_page(request, asked, Posted())


@router.post("/terms")
def teach(request: Request, asked: Annotated[TermForm, Query()], form: Form) -> Response:
    term, translation, action = asked.term or form["term"], form["translation"], form["action"]
    languages = {"lang": asked.lang or form["lang"], "translation_lang": form["translation_lang"]}
    try:
        own = desk_of(request).writable().terms
        if action == "remove":
            own.remove(term, translation)
        elif action == "block":
            own.block(term, translation, **languages)
        else:
            own.add(term, translation, **languages)
            if action == "replace" and translation.casefold() != asked.paired.casefold():
                own.block(term, asked.paired, lang=asked.lang)
    except PaperkinError as error:
        return _term_page(request, asked, form, str(error))
    done = {"remove": "unlisted", "block": "blocked"}.get(action, "taught")
    if form["back"]:
        return go_back(request, form["back"], done)
    return go(request, "terms", term=term, lang=asked.lang, back=own_page(asked.back), done=done)


@router.get("/terms.csv")
def export(request: Request) -> Response:
    desk_of(request).library.terms.export(sheet := StringIO())
    headers = {"Content-Disposition": 'attachment; filename="terms.csv"'}
    return Response(sheet.getvalue(), media_type="text/csv; charset=utf-8", headers=headers)


@router.get("/missing")
def missing(request: Request) -> Response:
    rows = desk_of(request).library.terms.missing(_MISSING)
    return show(request, "missing", rows=rows, faults={})


@router.post("/missing")
def fill_in(request: Request, form: Form) -> Response:
    """A field is named `LANG:TERM`. A refused line costs none of the others."""
    desk, faults = desk_of(request), {}
    filled = {name: typed for name, typed in form.items() if typed and ":" in name}
    for name, typed in filled.items():
        lang, _, term = name.partition(":")
        try:
            for translation in filter(str.strip, typed.split(";")):
                desk.writable().terms.add(term, translation, lang=lang, translation_lang=form["to"])
        except PaperkinError as error:
            faults[name] = str(error)
    if faults:
        rows = desk.library.terms.missing(_MISSING)
        return show(request, "missing", 400, rows=rows, faults=faults, typed=form)
    return go(request, "missing", done="taught" if filled else "")


@router.get("/searches")
def searches(request: Request, days: Annotated[int, Query(ge=1)] = SearchLog.KEPT_DAYS) -> Response:
    library = desk_of(request).library
    report = library.searches.report(top=_QUERIES, days=days)
    taught = {s.casefold() for e in library.terms if e.kind == "user" for s in (e[0], e[2])}
    return show(request, "searches", report=report, days=days, taught=taught)


def _term_page(request: Request, asked: TermForm, typed: Posted, error: str = "") -> Response:
    own, term = desk_of(request).library.terms, asked.term.strip()
    try:
        used = own.show(term, lang=asked.lang) if term else []
        entries = own.entries(term, lang=asked.lang) if term else [*own][::-1]
    except UsageError as refusal:
        used, entries, error = [], [], str(refusal)
    return show(
        request,
        "terms",
        400 if error else 200,
        form=asked,
        term=term,
        back=own_page(asked.back),
        used=used,
        entries=entries[:_ENTRIES],
        total=len(entries),
        typed=typed,
        error=error,
    )
