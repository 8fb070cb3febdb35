"""Which addresses are one repository's.

OJS 3.5 redirects `/journal/oai` to `/journal/ru/oai`, and answers under each of its locales.
"""

import re
from collections.abc import Callable, Iterable
from urllib.parse import urlsplit

_LOCALE = re.compile(r"/[a-z]{2,3}(?:[_-][A-Za-z0-9]{2,4}){0,2}(?:(?:@|%40)[a-z]+)?(?=/oai$)")


def repository_name(url: str) -> str:
    """The address without its scheme and query."""
    _, host, path, _, _ = urlsplit(re.sub(r"[\[\]]", "", url.strip()))
    return host.lower() + path.rstrip("/")


def without_locale(name: str) -> str:
    """A journal's own short name can look like a locale, so this alone proves nothing."""
    return _LOCALE.sub("", name)


def known_alias(name: str, known: Iterable[str], destination: Callable[[str], str]) -> str:
    """The known name of the same repository, or else `name`. `destination` follows redirects."""
    others = sorted(set(known) - {name})
    if not others:
        return name
    end = destination(name)
    if end in others:
        return end
    for other in others:
        if _journals(other) & (_journals(name) | _journals(end)):
            other_end, bare = destination(other), without_locale(end)
            are_siblings = bare == without_locale(other_end)
            if other_end == end or (are_siblings and _gains_locale(bare, destination(bare))):
                return other
    return name


def _journals(name: str) -> set[tuple[str, ...]]:
    """Its host and the last steps of its path: no other address is worth a request."""
    steps = (each.removeprefix("www.").split("/") for each in (name, without_locale(name)))
    return {(host, *path[-2:]) for host, *path in steps}


def _gains_locale(name: str, end: str) -> bool:
    return end != name and without_locale(end) == name
