"""What BibTeX and RIS both need to know of a paper: its type, and the parts of its names."""

import re

from paperkin.papers import ORGANISATIONS, Paper
from paperkin.text.names import Name, split_name
from paperkin.text.venues import is_conference


def entry_type(paper: Paper) -> str:
    """The BibTeX type that its source gave, or else the one that its venue suggests."""
    kind = paper.citation.get("type", "")
    if re.fullmatch("[a-z][a-z0-9_-]*", kind) and kind not in ("comment", "preamble", "string"):
        return "inproceedings" if kind == "conference" else kind
    has_issues = any(paper.citation.get(name) for name in ("number", "issn", "volume"))
    if is_conference(paper.venue, has_issues=has_issues):
        return "inproceedings"
    return "article" if paper.venue else "misc"


def authors_of(paper: Paper) -> list[Name]:
    whole = paper.citation.get(ORGANISATIONS, "").split("; ")
    orders = set(map(_is_family_first, paper.authors)) - {None}
    read = _family_first_in_doubt if orders == {True} else split_name
    names = (Name(a, is_organisation=True) if a in whole else read(a) for a in paper.authors)
    return [_with_initials_apart(name) for name in names if name.family]


def editors_of(paper: Paper) -> list[Name]:
    names = map(split_name, paper.citation.get("editor", "").split(" and "))
    return [_with_initials_apart(name) for name in names if name.family]


def _is_family_first(written: str) -> bool | None:
    """None if the name does not show its source's habit: `Keller Bill` reads well either way."""
    name, words = split_name(written), written.split()
    if "," in written or not name.given:
        return None
    if len(words) == 2 and split_name(" ".join(words[::-1])).family != name.family:
        return None
    return written.startswith(name.family)


def _family_first_in_doubt(written: str) -> Name:
    """Beside `Kashkin E. V.`, the family name of `Keller Bill` is Keller."""
    is_in_doubt = "," not in written and split_name(written).given
    if is_in_doubt and _is_family_first(written) is None:
        family, *given = written.split()
        return Name(family, " ".join(given))
    return split_name(written)


def _with_initials_apart(name: Name) -> Name:
    """A style would shorten the `JA` of `Doe JA` to `J.`, as if it were one given name."""
    is_run = name.given.isalpha() and name.given.isupper() and 1 < len(name.given) <= 3
    is_run = is_run and not name.family.isupper()
    return name._replace(given=" ".join(f"{letter}." for letter in name.given)) if is_run else name
