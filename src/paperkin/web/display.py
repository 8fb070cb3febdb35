"""What a visitor is shown of a paper."""

import re
from textwrap import shorten
from urllib.parse import quote

from paperkin.papers import Paper, Text

_WEB_ADDRESS = re.compile(r"https?://\S", re.IGNORECASE)
_STOP_BEFORE_CUT = re.compile("[.,;:]…$")
_BODY_EXCERPT = 700


def web_link(url: str) -> str:
    """The address if it is http(s), or else nothing: `javascript:` must not become a link."""
    return url if _WEB_ADDRESS.match(url) else ""


def doi_link(doi: str) -> str:
    return f"https://doi.org/{quote(doi)}" if doi else ""


def source_link(paper: Paper) -> str:
    return web_link(paper.url) or doi_link(paper.doi)


def summary(text: Text) -> str:
    """The abstract, or else how the body opens. A full text is not the site's to publish."""
    return text.abstract or excerpt(text.body, _BODY_EXCERPT)


def excerpt(words: str, length: int) -> str:
    # `shorten` cuts at spaces, so it leaves nothing of a script that has none.
    cut = _STOP_BEFORE_CUT.sub("…", shorten(words[: 2 * length], length, placeholder="…"))
    return cut if len(cut) > min(length, len(words)) // 2 or not words else f"{words[:length]}…"


def reading(paper: Paper, lang: str) -> tuple[Text, Text]:
    """The texts whose title and whose summary suit a reader of `lang`. They may differ."""
    texts = sorted(paper.texts, key=lambda text: text.lang != lang)
    titled = next((text for text in texts if text.title), texts[0])
    return titled, next((text for text in texts if text.abstract or text.body), titled)


def heading(paper: Paper, lang: str) -> str:
    """The title, or the first words of a paper that has none."""
    titled, told = reading(paper, lang)
    return titled.title or excerpt(summary(told), 90) or paper.id
