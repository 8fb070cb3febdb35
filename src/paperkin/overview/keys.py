"""One spelling for each DOI, address and title by which a journal's page can name its paper.

`widget.js` spells a page's keys by the same rules.
"""

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote

_DOI = re.compile(r"10\.\d+(?:\.\d+)*/\S+")
_SCHEME_OR_FRAGMENT = re.compile(r"^https?://(?:www\.)?|#.*")
# Open Journal Systems shows one article with or without index.php, a locale, a galley or a version.
_OJS_ARTICLE = re.compile(
    r"(/[^/]+?)(?:/[a-z]{2}(?:_[a-z]+)?)?/article/(?:view|download)/([^/?]+).*"
)


def doi_key(doi: str) -> str:
    found = _DOI.search(unquote(doi).lower())
    return f"doi:{found[0]}" if found else ""


def url_key(url: str) -> str:
    address = unquote(_SCHEME_OR_FRAGMENT.sub("", url.strip().lower())).lower()
    address = _OJS_ARTICLE.sub(r"\1/article/view/\2", address.replace("/index.php/", "/"))
    return f"url:{address.rstrip('/')}" if address else ""


def title_key(title: str) -> str:
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title).lower()))
    return f"title:{letters}" if letters else ""


def key_table(addresses: Iterable[tuple[str, str, str, str]]) -> dict[str, str]:
    """From rows of id, DOI, URL and title: each key's id, or nothing if several have it."""
    owners: dict[str, str] = {}
    for paper_id, doi, url, title in addresses:
        for key in filter(None, (doi_key(doi), url_key(url), title_key(title))):
            if owners.setdefault(key, paper_id) != paper_id:
                owners[key] = ""
    return owners
