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
    names = (Name(a, is_organisation=True) if a in whole else split_name(a) for a in paper.authors)
    return [_with_initials_apart(name) for name in names if name.family]


def editors_of(paper: Paper) -> list[Name]:
    names = map(split_name, paper.citation.get("editor", "").split(" and "))
    return [_with_initials_apart(name) for name in names if name.family]


def _with_initials_apart(name: Name) -> Name:
    """A style would shorten the `JA` of `Doe JA` to `J.`, as if it were one given name."""
    is_run = name.given.isalpha() and name.given.isupper() and 1 < len(name.given) <= 3
    is_run = is_run and not name.family.isupper()
    return name._replace(given=" ".join(f"{letter}." for letter in name.given)) if is_run else name
