"""A query's operators as conditions that every engine can test."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from paperkin.errors import OperatorError, UsageError
from paperkin.papers import Filter
from paperkin.query.library_words import words_of_library
from paperkin.query.syntax import Operand
from paperkin.selection import AnyOf, Condition, Equals, HasPhrase, Not, Years, selection_of
from paperkin.text.language import detect_language
from paperkin.text.language_codes import known_language_code
from paperkin.text.words import folded_words
from paperkin.text.years import read_years

if TYPE_CHECKING:
    from paperkin.ranking.bridge.querying.ranker import BridgeRanker

MAX_OPERATORS = 32
MAX_OPERATOR_WORDS = 100


def check_size(operands: list[Operand]) -> None:
    if len(operands) > MAX_OPERATORS:
        raise OperatorError(f"A query may have at most {MAX_OPERATORS} operators.")
    if sum(len(folded_words(operand.text)) for operand in operands) > MAX_OPERATOR_WORDS:
        raise OperatorError(f"A query's operators may hold at most {MAX_OPERATOR_WORDS} words.")


def condition_of(
    clause: list[Operand], lang: str, bridge: Callable[[], "BridgeRanker"]
) -> Condition:
    """`lang` is the query's. The ranker is asked for only if words are to be found in texts."""
    conditions = [_positive(operand, lang, bridge) for operand in clause]
    return _any_of([Not(c) if o.is_negated else c for o, c in zip(clause, conditions, strict=True)])


def _positive(operand: Operand, lang: str, bridge: Callable[[], "BridgeRanker"]) -> Condition:
    value = operand.text if operand.is_quoted else operand.text.strip('"“”„«»,;')
    try:
        match operand.field:
            case "year":
                return Years(*read_years(value))
            case "lang":
                return Equals("languages", known_language_code(value))
            case "author":
                return selection_of(Filter(author=value))[0]
            case "venue":
                return selection_of(Filter(venue=value))[0]
    except UsageError as error:
        raise OperatorError(str(error)) from error
    return _having(operand, lang, bridge())


def _having(operand: Operand, lang: str, ranker: "BridgeRanker") -> Condition:
    from paperkin.query.phrases import wordings

    words, typed = words_of_library(ranker), folded_words(operand.text)
    lang = detect_language(operand.text, lang, words.languages)
    field: Literal["words", "title_words"] = "title_words" if operand.field else "words"
    conditions: list[Condition] = [
        HasPhrase(field, slots) for slots in wordings(ranker, operand.text, lang)
    ]
    # A search finds a person's papers, and people put names in quotes.
    names = [word for word in typed if len(word) > 1]
    if names and not operand.field and not operand.is_negated and all(map(words.is_name, names)):
        conditions += selection_of(Filter(author=operand.text))
    return _any_of(conditions)


def _any_of(conditions: list[Condition]) -> Condition:
    distinct = tuple(dict.fromkeys(conditions))
    return distinct[0] if len(distinct) == 1 else AnyOf(distinct)
