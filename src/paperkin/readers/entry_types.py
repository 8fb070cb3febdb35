"""BibTeX's entry types, by the names that RIS, CSL, Zotero, Scopus and EndNote give them."""

import re

_NAMES = {
    "article": "j jour jfull ejour mgzn news journalarticle articlejournal articlemagazine "
    "articlenewspaper magazinearticle newspaperarticle review letter editorial статья "
    "ieeejournals scholarlyjournals articleearlyaccess articleproceedingspaper статьявжурнале",
    "inproceedings": "c conf cpaper conferencepaper paperconference conferenceproceedings "
    "proceedingspaper conference proceedingsarticle conferenceobject conferencecontribution "
    "conferenceproceeding conferencearticle conferenceproceedingsarticle proceeding "
    "ieeeconferences conferencepapersproceedings infoeureposemanticsconferenceobject "
    "статьявсборникетрудовконференции доклад",
    "incollection": "chap echap chapter booksection bookchapter",
    "book": "b ebook edbook editedbook книга монография",
    "phdthesis": "thes thesis dissertation диссертация",
    "techreport": "rprt report",
    "unpublished": "unpb manscpt manuscript unpublishedwork",
    "online": "elec web blog webpage blogpost postweblog",
    "misc": "gen generic document preprint",
    "inbook": "",
    "mastersthesis": "",
    "proceedings": "",
}
_TYPES = {name: kind for kind, names in _NAMES.items() for name in (kind, *names.split())}


def bibtex_type(name: str) -> str:
    """Empty for a type that BibTeX has no name for."""
    return _TYPES.get(re.sub(r"[\W_]", "", name.lower()), "")
