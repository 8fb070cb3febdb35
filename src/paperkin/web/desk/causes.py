"""The library gives its causes in English. The commonest are put into the reader's language.

They are known by their words. `test_desk_causes.py` provokes each, and fails if one is reworded.
"""

import re

from paperkin.web.translation import translations


def _(message: str) -> str:
    return message


_CAUSES = (
    _("This result is no longer kept."),
    _("The server failed."),
    _("The request is too large."),
    _("These files are no longer waiting: drop them again."),
    _("Choose a file first."),
    _("Sources are being read. Try again when that is done."),
    _("This cannot be undone, and was not confirmed."),
    _("The paper has no such file, or it has moved. Sync may find it again."),
    _("Name a file, a folder or an OAI-PMH address to add."),
    _("A column is given as FIELD=HEADER, such as title=Name."),
    _("The sources have changed since, so nothing was removed. Look through the list again."),
    _("Paste a draft or choose its file."),
    _("Choose two different papers."),
    _("Name the language of the new text."),
    _("No record could be read."),
    _("the file is empty"),
    _("not a format that Paperkin reads"),
    _("a web page, which is not a format that Paperkin reads"),
    _("an old or encrypted Office file; save it as .xlsx, .csv or .docx"),
    _("{0}: no such file or folder."),
    _("{0} holds no records."),
    _("{0}: no records"),
    _("year: {0} is not a year."),
    _("doi: {0} is not a DOI such as 10.1000/182."),
    _("url: {0} is not a web address."),
    _("lang: {0} is not a language's code such as ru."),
    _("No paper has the id {0}: `paperkin list` shows the ids."),
    _("A paper needs a title, an abstract or a body: `remove` takes it out."),
    _(
        "{0} and {1} are one term in one language, {2}. "
        "If they are in two, name each one's language."
    ),
    _("a damaged PDF; download it again"),
    _("a damaged document; save it again"),
    _("a damaged workbook or document; save it again"),
    _("a scan, or a PDF with no text; run OCR on it first"),
    _("an encrypted PDF; save a copy with no password"),
    _("an archive, but not .xlsx or .docx; unpack it, or save it as one"),
    _("garbled text: its fonts do not name their letters; run OCR on it"),
    _("many words look misread by OCR; run it again in the right language"),
    _("binary data, not text"),
    _("no title, abstract or body"),
    _("no paragraph of text"),
    _("no column of titles; name it with --column title=HEADER"),
    _("no column of titles or abstracts among: {0}; name it with --column title=HEADER"),
    _("Give words to look for in the paper."),
    _("its braces do not match"),
    _("its braces, quotes or commas do not match"),
    _("not a JSON object"),
    _("the record has no metadata"),
    _("the workbook is empty"),
    _("the text is in a mixed or unknown encoding; save it as UTF-8"),
    _("taken for a footer, not a paper"),
    _("a database of Zotero 4 or older; open it once in a newer Zotero"),
    _("Zotero keeps writing to it; try again once Zotero has synced"),
    _("single letters and function words are not searched for"),
    _("{0} cannot be a term: {1}."),
    _("A term needs a word, and {0} has none."),
    _("A term has at most {0} characters."),
    _("broken entry {0}: {1}"),
    _("not valid JSON ({0})"),
    _("not well-formed XML: {0}"),
    _("the set {0} is empty or unknown"),
    _("{0} is not a year; such values are left out"),
    _("it is empty, so the papers that it had are kept"),
    _("not all of it can be read, so the papers that it had are kept"),
    _("{0}, line {1}"),
    _("{0}, row {1}"),
)
_PATTERNS = {
    cause: re.compile(re.sub(r"\\\{\d\\\}", "(.+?)", re.escape(cause.rstrip("."))) + r"\.?")
    for cause in _CAUSES
}
_LONGEST = 600


def explain(cause: str, lang: str) -> str:
    """A cause may follow the place that it is about and a colon. An unknown one stays as it is."""
    if lang == "en" or len(cause) > _LONGEST:
        return cause
    for english, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(cause):
            said = translations(lang).gettext(english)
            return said.format(*(explain(part, lang) for part in found.groups()))
    place, colon, rest = cause.partition(": ")
    return f"{place}{colon}{explain(rest, lang)}" if colon else cause
