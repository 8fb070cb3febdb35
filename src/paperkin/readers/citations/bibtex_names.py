"""The people in a BibTeX or BibLaTeX list of names."""

import re
from collections.abc import Sequence

from bibtexparser.middlewares.names import split_multiple_persons_names

from paperkin.readers.citations.latex import from_latex
from paperkin.readers.fields import organisation, split_names

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_PART = re.compile(
    rf'"([a-z-]+)\s*=([^"]*)"|(?<![a-z-])([a-z-]+)\s*=((?:{_GROUP}|[^,{{}}])*)', re.IGNORECASE
)
_BRACED_FAMILY = re.compile(r"([^,{}]+) \{([^{}\\]+ [^{}]+)\}")


def people_in(values: Sequence[str]) -> list[str]:
    spaced = (value.replace("\xa0", " ") for value in values)
    names = (name for value in spaced for name in split_multiple_persons_names(value))
    return [each for name in names if name != "others" for each in _read(name)]


def _read(name: str) -> Sequence[str]:
    if "=" in name and len(name) < 1000 and (extended := _extended(name)):
        return [extended]
    plain = from_latex(name)
    if re.fullmatch(_GROUP, name) and "," not in name and "." not in name:
        return [organisation(plain)]
    if braced := _BRACED_FAMILY.fullmatch(name):
        return [from_latex(f"{braced[2]}, {braced[1]}")]
    # `Иванов И.И., Петров П.П.` is not BibTeX, but is often typed for it.
    if name.count(".") > 1 and not name.startswith("{") and re.search("[,;]", name):
        parts = split_names(plain)
        if len(parts) > 1 and all("." in part for part in parts):
            return parts
    return [plain]


def _extended(name: str) -> str:
    """BibLaTeX's `family=Berg, given=Anna, prefix=van den`."""
    found = (part.groups("") for part in _PART.finditer(name))
    parts = {(g[0] or g[2]).lower(): from_latex(g[1] or g[3]).strip() for g in found}

    def joined(*keys: str) -> str:
        return " ".join(parts[key] for key in keys if parts.get(key))

    given = joined("given", "patronymic") or joined("given-i")
    return ", ".join(filter(None, (joined("prefix", "family"), joined("suffix"), given)))
