"""BibTeX, which BibLaTeX, Zotero and JabRef read too."""

import re
from collections.abc import Iterable, Iterator

from paperkin.papers import ORGANISATIONS, Paper
from paperkin.text.names import Name
from paperkin.writers.citing import authors_of, editors_of, entry_type

_SPECIALS = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_"}
    # BibTeX counts even an escaped brace, so `\{` alone would swallow the rest of the file.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
_LIGATURE = re.compile(r"([-`'])(?=\1)|([!?])(?=`)")
_IN_ADDRESS = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})
_NOT_IN_KEY = re.compile(r"""[\s,{}()"#%~\\=]+""")
_NAME = re.compile(r"[a-z][a-z0-9_-]*")
_WORD = re.compile(r"(?<![\\\w])[^\W_]+")
_SPLITS_NAME = re.compile(r"\band\b|[,=]", re.IGNORECASE)
_VENUE_FIELDS = {
    "article": "journal",
    "inproceedings": "booktitle",
    "incollection": "booktitle",
    "inbook": "booktitle",
    "phdthesis": "school",
    "mastersthesis": "school",
    "techreport": "institution",
    "misc": "howpublished",
}


def write_bibtex(papers: Iterable[Paper]) -> Iterator[str]:
    """One entry a paper, under the key that it came with, or else under its id."""
    used: set[str] = set()
    for paper in papers:
        key = stem = citation_key(paper)
        copy = 1
        while key.casefold() in used:
            copy += 1
            key = f"{stem}-{copy}"
        used.add(key.casefold())
        kind = entry_type(paper)
        fields = _fields(paper, kind).items()
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields if value)
        yield f"@{kind}{{{key},\n{lines}}}\n\n"


def citation_key(paper: Paper) -> str:
    return _NOT_IN_KEY.sub("-", paper.citation.get("key") or paper.id)


def _fields(paper: Paper, kind: str) -> dict[str, str]:
    fields = {
        "author": " and ".join(map(_name, authors_of(paper))),
        "editor": " and ".join(map(_name, editors_of(paper))),
        "title": _WORD.sub(_keep_capitals, _escape(paper.title)),
        _VENUE_FIELDS.get(kind, "booktitle"): _escape(paper.venue),
        "year": str(paper.year or ""),
        "doi": paper.doi.translate(_IN_ADDRESS),
        "url": paper.url.translate(_IN_ADDRESS),
    }
    for name, value in paper.citation.items():
        if (
            name not in ("key", "type", ORGANISATIONS)
            and _NAME.fullmatch(name)
            and not fields.get(name)
        ):
            fields[name] = (
                re.sub("[-–]+", "--", _escape(value).replace("-{}", "-"))
                if name == "pages"
                else _escape(value)
            )
    fields["language"] = paper.lang
    for text in paper.texts:
        suffix = "" if text.lang == paper.lang else f"-{text.lang}"
        fields.setdefault(f"title{suffix}", _escape(text.title))
        fields[f"abstract{suffix}"] = _escape(text.abstract)
        fields[f"keywords{suffix}"] = _escape("; ".join(text.keywords))
    return fields


def _escape(text: str) -> str:
    return _LIGATURE.sub(r"\g<0>{}", text.translate(_SPECIALS))


def _keep_capitals(word: re.Match[str]) -> str:
    """Bibliography styles lower-case a title, except what stands in braces: BERT, fastText."""
    return f"{{{word[0]}}}" if word[0][1:] != word[0][1:].lower() else word[0]


def _name(name: Name) -> str:
    """`Family, Jr., Given`. Braces keep whole what BibTeX or Biber would take apart."""
    family, given = _escape(name.family), _escape(name.given)
    if name.is_organisation or not given:
        return f"{{{family}}}" if re.search(r"[\s,=]|^others$", family) else family
    parts = filter(None, (family, _escape(name.suffix), given))
    return ", ".join(f"{{{part}}}" if _SPLITS_NAME.search(part) else part for part in parts)
