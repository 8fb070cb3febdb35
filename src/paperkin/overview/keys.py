"""One spelling for each DOI, address and title by which a journal's page can name its paper.

`widget.js` spells a page's keys by the same rules.
"""

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote

_DOI = re.compile(r"10\.\d+(?:\.\d+)*/\S+")
_SCHEME_OR_FRAGMENT = re.compile(r"^https?://(?:www\.)?|#.*")
_HOST = re.compile(r"^[^/?:]+")
_TRACKING = re.compile(r"(?<=[?&])(?:utm_\w+|(?:fb|g|y|ys|d)clid|msclkid|mc_[ce]id)(?:=[^&]*|\b)&?")
# Any three letters may as well be a journal's name, so `widget.js` tries others both ways.
_LOCALE = r"(?:[a-z]{2}|ast|ceb|ckb|cnr|dsb|fil|hsb|kaa|kab|sah)(?:[_@][a-z0-9]+)*"
# Open Journal Systems shows one article with or without index.php, a locale, a galley or a version.
_OJS_ARTICLE = re.compile(rf"(?:(/[^/]+?)(?:/{_LOCALE})?)?/article/(?:view|download)/([^/?]+).*")
_REGISTRY = re.compile(r"doi:|url:.*/article/view/(?=\d+$)")


def doi_key(doi: str) -> str:
    found = _DOI.search(unquote(doi).lower())
    return f"doi:{found[0]}" if found else ""


def url_key(url: str) -> str:
    address = unquote(_SCHEME_OR_FRAGMENT.sub("", url.strip().lower())).lower()
    address = _TRACKING.sub("", _HOST.sub(_punycode, address)).rstrip("?&")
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


def name_two_papers(keys: Iterable[str], other_keys: Iterable[str]) -> bool:
    """Whether they have different DOIs, or are different articles of one journal in OJS."""
    ours, theirs = _by_registry(keys), _by_registry(other_keys)
    return any(ours[registry].isdisjoint(theirs[registry]) for registry in ours.keys() & theirs)


def _by_registry(keys: Iterable[str]) -> dict[str, set[str]]:
    grouped: dict[str, set[str]] = {}
    for key in keys:
        if registry := _REGISTRY.match(key):
            grouped.setdefault(registry[0], set()).add(key)
    return grouped


def _punycode(host: re.Match[str]) -> str:
    """As browsers spell it. Python's own `idna` would turn ß into ss."""
    labels = unicodedata.normalize("NFKC", host[0]).split(".")
    return ".".join(
        label if label.isascii() else f"xn--{label.encode('punycode').decode()}" for label in labels
    )
