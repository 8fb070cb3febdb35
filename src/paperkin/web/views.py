"""Rendering a page in the visitor's language, with links that keep what the visitor chose."""

from functools import cache, partial
from typing import Any
from urllib.parse import urlencode

from babel.numbers import format_decimal
from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from paperkin.web import display, limits
from paperkin.web.context import site_of
from paperkin.web.translation import (
    INTERFACE_LANGUAGES,
    interface_language,
    language_name,
    translations,
)


class Visit:
    """A visitor's whole state is in the address: the interface language and the basket.

    Links are relative, so the site works under any path prefix without being told it.
    """

    def __init__(self, request: Request) -> None:
        self._asked = asked = request.query_params
        self._ui = asked.get("ui", "")
        self._path: str = request.scope["path"]
        self.lang = interface_language(self._ui, request.headers.get("accept-language", ""))
        self.root = "../" * (self._path.count("/") - 1) or "./"
        like, unlike = (list(dict.fromkeys(asked.getlist(side))) for side in ("like", "unlike"))
        self.like, self.unlike = like[: limits.EXAMPLES], unlike[: limits.EXAMPLES]
        self.is_overfull = (like, unlike) != (self.like, self.unlike)

    @property
    def kept(self) -> dict[str, list[str]]:
        return {"ui": [self.lang] if self._ui else [], "like": self.like, "unlike": self.unlike}

    def link(self, to: str = "", /, **values: Any) -> str:
        return _address(self.root + to, self.kept | values)

    def here(self, **changes: Any) -> str:
        """This page with some parameters changed; an empty value drops one."""
        asked = {name: self._asked.getlist(name) for name in self._asked}
        return _address(f"./{self._path.rpartition('/')[2]}", asked | self.kept | changes)

    def placing(self, paper_id: str, side: str = "") -> str:
        """This page with the paper on that side of the basket, or out of it."""
        sides = {
            name: [other for other in ids if other != paper_id] + [paper_id] * (name == side)
            for name, ids in (("like", self.like), ("unlike", self.unlike))
        }
        return self.here(**sides)


def render(request: Request, template: str, status: int = 200, **context: Any) -> HTMLResponse:
    visit = Visit(request)
    page = _environment(visit.lang).get_template(template)
    site = site_of(request)
    html = page.render(context, visit=visit, site=site, site_title=site.title)
    # A file's name that is not UTF-8 holds surrogates.
    return HTMLResponse(html.encode(errors="replace"), status, {"Vary": "Accept-Language"})


def _address(path: str, values: dict[str, Any]) -> str:
    lists = {name: value if isinstance(value, list) else [value] for name, value in values.items()}
    pairs = [(name, one) for name, each in lists.items() for one in each if one]
    query = urlencode(pairs, errors="replace")
    return f"{path}?{query}" if query else path


@cache
def _environment(lang: str) -> Environment:
    environment = Environment(
        loader=PackageLoader("paperkin.web"),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.install_gettext_translations(translations(lang), newstyle=True)  # type: ignore[attr-defined]
    environment.globals.update(
        display=display,
        limits=limits,
        interfaces={code: language_name(code, code) for code in INTERFACE_LANGUAGES},
    )
    environment.filters.update(
        language=partial(language_name, reader_lang=lang),
        number=partial(format_decimal, locale=lang),
    )
    return environment
