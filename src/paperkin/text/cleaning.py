"""Text as sources deliver it, made plain: no markup, no invisible signs, no broken words."""

import html
import re
import unicodedata
from collections.abc import Callable
from html.entities import html5

from paperkin.text.markup import without_tags

_ENTITY = re.compile(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")
# The joiners U+200C and U+200D stay: Persian and Indic spelling needs them.
_INVISIBLE = re.compile(
    "\xad[ \t\r]*+\n\\s*|\x1b\\[[0-9;]*m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_LINE_END_HYPHEN = re.compile(r"[-\u2010][ \t]*+\r?\n[ \t]*+(?=[^\W\d_])")
_LAST_WORD = re.compile(r"[\w-]*$")
_NEXT_WORD = re.compile(r"[\w-]+")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r|\u2029")
# Parts that a real hyphen is likelier to follow or precede than a broken word is.
_COMPOUND_HEADS = frozenset(
    "cross self well non semi high low long large small real end state rule two three fine "
    "кое из интернет веб бизнес онлайн научно социально лексико экономико русско англо".split()
)
_COMPOUND_TAILS = frozenset(
    "based level specific like driven scale related aware dependent oriented known "
    "либо нибудь таки".split()
)
_SUSPENDING = frozenset("and or und oder и или".split())
_LONGEST_WORD = 40
_MOST_ROUNDS = 10


def clean(text: str) -> str:
    """One line of plain text. Cleaning it again changes nothing."""
    return text.strip() if _is_plain(text) else _until_settled(_as_line, text)


def clean_body(text: str) -> str:
    """Like `clean`, but paragraphs stay, with a blank line between them."""
    return text.strip() if _is_plain(text) else _until_settled(_as_paragraphs, text)


def _is_plain(text: str) -> bool:
    return (
        text.isprintable()
        and "  " not in text
        and ">" not in text
        and not ("&" in text and _ENTITY.search(text))
        and (text.isascii() or (unicodedata.is_normalized("NFC", text) and not _has_ligature(text)))
    )


def _has_ligature(text: str) -> bool:
    return any(ligature in text for ligature in "\ufb00\ufb01\ufb02\ufb03\ufb04\ufb05\ufb06")


def _until_settled(step: Callable[[str], str], text: str) -> str:
    """One layer of markup may hide another: `&lt;p&gt;` is a tag once it is unescaped."""
    for _ in range(_MOST_ROUNDS):
        before, text = text, step(text)
        if text == before or _is_plain(text):
            break
    return text


def _as_line(text: str) -> str:
    return " ".join(_unmarked(text).split())


def _as_paragraphs(text: str) -> str:
    paragraphs = (" ".join(part.split()) for part in _BLANK_LINE.split(_unmarked(text)))
    return "\n\n".join(filter(None, paragraphs))


def _unmarked(text: str) -> str:
    if ">" in text:
        text = without_tags(text)
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = unicodedata.normalize("NFC", text)
    return _rejoin_words(text) if "\n" in text else text


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape("&" + name) if name[0] == "#" else html5.get(name, "&" + name)


def _rejoin_words(text: str) -> str:
    """Close up words broken at a line's end. The text's own spelling says which hyphens stay."""
    if not _LINE_END_HYPHEN.search(text):
        return text
    spellings = set(_NEXT_WORD.findall(text.lower()))

    def joint(hyphen: re.Match[str]) -> str:
        start = hyphen.start()
        head = _LAST_WORD.findall(text[max(0, start - _LONGEST_WORD) : start])[0]
        tail = _NEXT_WORD.findall(text[hyphen.end() : hyphen.end() + _LONGEST_WORD])[0]
        if not head or (tail in _SUSPENDING and (head + tail).lower() not in spellings):
            return "- "
        return "-" if _is_compound(head, tail, spellings) else ""

    return _LINE_END_HYPHEN.sub(joint, text)


def _is_compound(head: str, tail: str, spellings: set[str]) -> bool:
    if (head + tail).lower() in spellings:
        return False
    return (
        f"{head}-{tail}".lower() in spellings
        or not head[-1].isalpha()
        or head[-1].isupper() != tail[0].isupper()
        or head.lower() in _COMPOUND_HEADS
        or tail.lower() in _COMPOUND_TAILS
        or head.endswith(("-of", "-the", "-to"))
        or tail.startswith(("of-", "the-", "to-"))
    )
