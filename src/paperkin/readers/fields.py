"""Years, DOIs, names and keywords, however a source spells them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from urllib.parse import unquote

from paperkin.readers.placeholders import is_missing, is_stated
from paperkin.text.cleaning import clean
from paperkin.text.language_codes import script_of
from paperkin.text.spelling import name_keys

_YEAR = re.compile(r"(?<!\d)(1[4-9]\d\d|20\d\d)(?:[01]\d(?:[0-3]\d)?)?(?!\d)")
# A spreadsheet may group a year's digits as it does any number's.
_GROUPED_YEAR = re.compile(r"^([12])[ ,.'](\d{3})(?:[.,]0+)?$")
_EXPONENT_YEAR = re.compile(r"[12]\.\d{3}0*[Ee]\+?0?3")
_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}(?:\.\d+)*/[^\s\"]+")
_URL = re.compile(r"(?:https?|ftp)://\S+", re.I)
_NAME_SEPARATOR = re.compile(r"[;|\n]")
_CONJUNCTION = re.compile(r",?\s(?:and|&|и)\s")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.[\s-]*|[^\W\d_]\b[\s-]*)+|[A-ZА-ЯЁ]{2}|[JS]r\.?|I{2,3}")
_ET_AL = re.compile(r"(?:^|,?\s)(?:et\.? al\.?|и др\.?|others)$", re.I)
_EMAIL = r"(?<![\w.+-])[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+"
# What databases put beside a name: an address, an ORCID, a number of their own, a role.
_BESIDE_NAME = re.compile(
    rf"""\s?[\[(<][^\[\]()<>@]{{0,100}}@[^\[\]()<>]{{1,200}}[\])>]
    | (?:e-?mail:?\s?|mailto:)?{_EMAIL}
    | \s?[\[(]?(?:orcid:?\s?)?(?:https?://orcid\.org/)?(?:\d{{4}}-){{3}}\d{{3}}[\dX][\])]?
    | \s?\(\d{{7,12}}\)
    | \s?[\[(](?:(?:reprint\ |corresponding\ )?author[,;]?\ ?)+[\])]""",
    re.I | re.X,
)
_MAY_HAVE_EXTRAS = re.compile(r"[@(\[\d]")
_TIGHT_COMMA = re.compile(r",(?=[^\W\d])")


def stated(value: str) -> str:
    """The clean value, or else nothing."""
    value = clean(value)
    return value if is_stated(value) else ""


def parse_year(value: object) -> int | None:
    """The year in `2019`, `2019/10//`, `12.03.2019`, `20190312` or `Spring 2019`."""
    text = unicodedata.normalize("NFKC", str(value)).strip()
    text = f"{float(text):.0f}" if _EXPONENT_YEAR.fullmatch(text) else text
    found = _YEAR.search(_GROUPED_YEAR.sub(r"\1\2", text))
    return int(found[1]) if found else None


def parse_doi(value: str) -> str:
    """The bare DOI in `doi:10.1/x`, `https://doi.org/10.1/x` or a sentence; else empty."""
    found = _DOI.search(unquote(value) if "%" in value else value)
    if not found:
        return ""
    doi = found[0].rstrip(".,;:'»”")
    for opening, closing in ("()", "[]", "{}", "<>"):
        if doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            doi = doi[:-1].rstrip(".,;")
    return doi


def linked_doi(url: str) -> str:
    """The DOI that a doi.org address resolves. Other addresses may add to a DOI's tail."""
    return parse_doi(url) if "doi.org/" in url.lower() else ""


def parse_url(value: str) -> str:
    """The first web address in the value; else empty."""
    found = _URL.search(value)
    return found[0].rstrip(";,") if found else ""


def distinct(values: Iterable[str]) -> tuple[str, ...]:
    """The stated values, each once, in order."""
    return tuple(dict.fromkeys(filter(None, map(stated, values))))


def person(family: str, given: str = "") -> str:
    return ", ".join(filter(None, (clean(family), clean(given))))


def organisation(name: str) -> str:
    """As RIS marks a name that is not to be split, which is how an entry holds one."""
    return name.strip() + "," if name.strip() else ""


@lru_cache(maxsize=1 << 14)
def author_name(value: str) -> str:
    """One author, without an e-mail address or whatever else stands beside the name."""
    name = _without_extras(clean(value)).strip(" ,;")
    name = _TIGHT_COMMA.sub(", ", name) if "," in name else name
    return name if is_stated(name) and not is_missing(name) else ""


def _without_extras(names: str) -> str:
    if not _MAY_HAVE_EXTRAS.search(names):
        return names
    return re.sub(" +(?=[ ,;])", "", _BESIDE_NAME.sub("", names))


def split_names(value: str) -> tuple[str, ...]:
    """The people in one string, parted by semicolons, by `and` or by commas."""
    value = _ET_AL.sub("", _without_extras("\n".join(map(clean, value.splitlines()))).strip())
    if _NAME_SEPARATOR.search(value):
        names = [name.strip().removeprefix("and ") for name in _NAME_SEPARATOR.split(value)]
    else:
        names = [name for part in _CONJUNCTION.split(value) for name in _split_at_commas(part)]
    return tuple(filter(None, map(author_name, names)))


def _split_at_commas(value: str) -> list[str]:
    """A comma parts two people, unless it stands between a surname and its given names."""
    names: list[str] = []
    for part in filter(None, map(str.strip, value.split(","))):
        lacks_given = names and "," not in names[-1] and _is_surname(names[-1])
        if names and (lacks_given or _INITIALS.fullmatch(part)):
            names[-1] += ", " + part
        else:
            names.append(part)
    if len(names) == 2 and " " not in names[1] and "." not in names[1]:
        return [", ".join(names)]  # García Márquez, Gabriel
    return names


def _is_surname(name: str) -> bool:
    """One word, particles such as `van der` aside."""
    return "." not in name and sum(not word.islower() for word in name.split()) <= 1


def without_transliterations(names: list[str], title: str) -> list[str]:
    """Where an author is named in two scripts, the title's script stays."""
    script = script_of(title.lower())
    own = {name for name in names if script_of(name.lower()) == script}
    if len(own) == len(names):
        return names
    surnames = {key for name in own for key in name_keys(name)[:1]}
    return [name for name in names if name in own or surnames.isdisjoint(name_keys(name)[:1])]


def split_keywords(value: str) -> tuple[str, ...]:
    """Keywords parted by semicolons or lines, or else by commas."""
    value = "\n".join(map(clean, value.splitlines())).strip(" ;\n")
    separator = r"[;\n|•·；]" if re.search(r"[;\n|•·；]", value) else r",(?!\d)|[，、]"
    return distinct(re.split(separator, value))


def citation_of(fields: Mapping[str, str]) -> dict[str, str]:
    """The bibliographic fields that have a value."""
    return {name: text for name, value in fields.items() if value and (text := stated(value))}


def page_range(first: str, last: str) -> str:
    return "-".join(filter(None, (first.strip(), last.strip())))
