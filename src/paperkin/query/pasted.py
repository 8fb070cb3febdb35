"""Telling a pasted title or abstract, whose signs are punctuation, from a query with operators."""

import re

from paperkin.query.syntax import Operand, Parsed
from paperkin.text.function_words import ANY_FUNCTION_WORD
from paperkin.text.language_codes import UNSPACED

_MOST_TYPED_WORDS = 12
_LONGEST_PHRASE = 32
_LEAST_TITLE_WORDS = 3
_PUNCTUATION = re.compile(r"[:.?!](?:\s|$)|\s[-–—]\s")
_TYPOGRAPHIC = re.compile("[“”„«»]")
_UNSPACED = re.compile(f"[{UNSPACED}]")


def looks_pasted(text: str, parsed: Parsed) -> bool:
    operands = parsed.operands
    quotations = (size for size in map(_size, operands) if size > _LONGEST_PHRASE)
    words = sum(map(_size, parsed.loose)) + sum(quotations)
    if words > _MOST_TYPED_WORDS:
        return words > 2 * len(operands)
    if any(operand.field for operand in operands):
        return False
    if text.isupper():  # A title in capitals, where OR and NOT are words like the others.
        return words >= _LEAST_TITLE_WORDS - 1 and len(text.split()) > 2 * len(operands) + 1
    if words and _TYPOGRAPHIC.search(text) and text.istitle():
        return True
    if words < _LEAST_TITLE_WORDS:
        return False
    # Whoever types operators tends to add them after the words, and in a keyboard's quotes.
    end = parsed.loose[-1].start
    are_appended = all(operand.start > end for operand in operands)
    if are_appended and any(operand.is_negated for operand in operands):
        return False
    if _PUNCTUATION.search(_outside(text, operands)):
        return True
    # Without its capital, a title is told by a printer's quotes, or by its length.
    is_written = text.lstrip('"“„«')[:1].isupper() or words >= 2 * _LEAST_TITLE_WORDS
    is_printed = bool(_TYPOGRAPHIC.search(text))
    has_grammar = any(word.text.lower() in ANY_FUNCTION_WORD for word in parsed.loose)
    is_sentence = (is_written or is_printed) and has_grammar
    has_capital_operator = not all(each.is_quoted or each.is_negated for each in operands)
    is_typed = has_capital_operator or (are_appended and not is_printed)
    return is_sentence and not is_typed


def as_pasted(text: str, parsed: Parsed) -> Parsed:
    """All of it as words, but for filters such as `year:2020` that were added at its end."""
    filters: list[list[Operand]] = []
    last_word = parsed.loose[-1].start if parsed.loose else 0
    for clause in reversed(parsed.clauses):
        if clause[0].start < last_word or not all(operand.field for operand in clause):
            break
        filters.insert(0, clause)
    if filters:
        text = text[: text.lower().rfind(f"{filters[0][0].field}:", 0, filters[0][0].start)]
    return Parsed([Operand(text, 0)], filters)


def _size(operand: Operand) -> int:
    """In words, of which a script without spaces has about one to two signs."""
    return len(operand.text.split()) + len(_UNSPACED.findall(operand.text)) // 2


def _outside(text: str, operands: list[Operand]) -> str:
    for operand in operands:
        end = operand.start + len(operand.text)
        text = text[: operand.start] + "_" * len(operand.text) + text[end:]
    return text
