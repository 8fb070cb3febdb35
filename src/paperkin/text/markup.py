"""Taking tags out of a text, but for those that the text speaks of."""

import re
from collections import Counter

_BLOCK_TAGS = (
    "p br div li ul ol dl dt dd h[1-6] hr table tbody thead tr td th blockquote pre section sec "
    "title abstract abstracttext list list-item html body break img"
)
_INLINE_TAGS = (
    "a b i u em strong span font sub sup inf small big tt cite code mark ins del strike nobr wbr "
    "italic bold underline monospace sc scp xref ext-link uri url fixed-case tex tex-math math "
    "inline-formula formula named-content styled-content"
)
# A tag has a known name, and its attributes have values. So `a<b and c>d` is not one.
_ATTRIBUTES = r"""(?:\s++[\w:.-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))*+\s*+/?>"""
_PREFIX = "(?:jats|mml|ns[0-9]|o|w|st1|ce|xhtml):"
_BLOCK_TAG = re.compile(rf"</?(?:{_PREFIX})?(?:{'|'.join(_BLOCK_TAGS.split())}){_ATTRIBUTES}", re.I)
_INLINE_TAG = re.compile(
    rf"</?(?:{_PREFIX}[\w.-]++|{'|'.join(_INLINE_TAGS.split())}){_ATTRIBUTES}|<!\[CDATA\[|\]\]>",
    re.I,
)
_UNSEEN_MARKUP = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<(script|style)\b(?:(?!<\1).)*?</\1>", re.I | re.S
)

_NAMED = re.compile(r"<(/?)([\w:.-]++)")
_BARE = r"</?[a-z][\w:.-]*+ ?/?>"
# Tags that stand apart as words do, alone or listed: `<b>, <i> and <u>`.
_AS_WORDS = re.compile(
    rf"""(?<![^\s(\["'`“«‘]){_BARE}(?:(?:[,/] ?|,? \w{{1,3}} ){_BARE}){{0,30}}+"""
    r"""(?![^\s.,;:!?)\]"'`”»’-])""",
    re.I,
)
_TAG_WORDS = "tags?|т[еэ]г[а-я]{0,3}|balises?|etiquetas?"
_TAG_BEFORE = re.compile(rf"\b(?:{_TAG_WORDS}):? \W?$", re.I)
_TAG_AFTER = re.compile(rf"\W?[ -](?:html |xml )?(?:{_TAG_WORDS}|elements?|tokens?)\b", re.I)
_LINE_BREAKS = frozenset("br hr wbr break".split())
_NEED_NO_END = frozenset("p li dd dt td th tr img".split())
_CONTEXT = 20


def without_tags(text: str) -> str:
    """A block's tag leaves a blank line. In "the <b> and <table> tags" they are words."""
    text = _UNSEEN_MARKUP.sub(" ", text)
    balance = _balance(text)
    pieces, start = [], 0
    for found in _AS_WORDS.finditer(text):
        if _is_spoken_of(found, balance):
            pieces += [_stripped(text[start : found.start()]), found[0]]
            start = found.end()
    return "".join([*pieces, _stripped(text[start:])])


def _is_spoken_of(found: re.Match[str], balance: Counter[str]) -> bool:
    """Markup is closed somewhere, or else begins a line or a paragraph."""
    own = _balance(found[0])
    if any(count < 0 or (count and balance[name] <= 0) for name, count in own.items()):
        return False
    before = found.string[max(found.start() - _CONTEXT, 0) : found.start()]
    after = found.string[found.end() : found.end() + _CONTEXT]
    if _TAG_BEFORE.search(before) or _TAG_AFTER.match(after):
        return True
    opened = {name for name, count in own.items() if count} - _LINE_BREAKS
    if not opened or "/>" in found[0]:
        return False
    follows_word = before.rstrip(" ([\"'`“«‘,")[-1:].isalpha()
    goes_on = after.lstrip(" ")[:1].islower() or not after[:1].isspace()
    return follows_word and goes_on if opened <= _NEED_NO_END else follows_word or goes_on


def _balance(text: str) -> Counter[str]:
    """For each tag's name, how many more open than close."""
    balance: Counter[str] = Counter()
    for closes, name in _NAMED.findall(text):
        balance[name.lower()] += -1 if closes else 1
    return balance


def _stripped(text: str) -> str:
    return _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", text))
