"""A surname with its given names or initials, among a query's plain words."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from paperkin.query.library_words import LibraryWords
from paperkin.selection import AnyOf, HasAuthor, Not, Selection
from paperkin.text.name_variants import is_given_name, is_patronymic
from paperkin.text.spelling import fold

if TYPE_CHECKING:
    from paperkin.people.identity.register import Register

_MOST_PIECES = 12
_MOST_GIVEN = 3
# A word, or an initial with its full stop.
_PIECE = re.compile(r"[^\W\d_]{1,2}\.|[^\s.,]+")
_INITIALS = re.compile(r"[^\W\d_]{1,2}\.|[^\W\d_]")
_CLAUSE_ENDS = tuple(":;?!")


class FullNames:
    """The index knows a name's words, but not whose they are: the register tells."""

    def __init__(self, words: LibraryWords, register: Callable[[], "Register"]) -> None:
        self._words, self._register = words, register

    def read(self, text: str) -> tuple[str, Selection]:
        """The text without the given names, and conditions that keep namesakes' papers out."""
        pieces = list(_PIECE.finditer(text))
        if not 1 < len(pieces) <= _MOST_PIECES:
            return text, ()
        typed, meant = [piece[0] for piece in pieces], {}
        dropped: set[int] = set()
        for place in range(len(typed)):
            for span in self._spans(typed, place) if self._is_surname(typed[place]) else ():
                name = " ".join(typed[at] for at in span)
                if dropped.isdisjoint(span) and self._is_someone(name, typed[place]):
                    dropped |= set(span) - {place}
                    meant[name] = typed[place]
                    break
        for at in sorted(dropped, reverse=True):
            text = text[: pieces[at].start()] + " " + text[pieces[at].end() :]
        # Two namesakes may both be asked for, and one may have written with the other.
        asked = tuple(map(HasAuthor, meant))
        return text, tuple(AnyOf((*asked, Not(HasAuthor(each)))) for each in meant.values())

    def _spans(self, typed: list[str], surname: int) -> list[range]:
        """The surname with the given names after it or before it, the longest first."""
        return [
            span
            for count in range(_MOST_GIVEN, 0, -1)
            for span in (range(surname, surname + count + 1), range(surname - count, surname + 1))
            if span.start >= 0 and span.stop <= len(typed) and self._is_name(typed, span, surname)
        ]

    def _is_name(self, typed: list[str], span: range, surname: int) -> bool:
        family, is_whole = typed[surname], len(span) == len(typed)
        given = [typed[at] for at in span if at != surname]
        if not all(self._is_given(word, is_whole) for word in given):
            return False
        if any(typed[at].endswith(_CLAUSE_ENDS) for at in span[:-1]):
            return False
        if is_whole:
            return True
        # Among other words, `in Roman` and `A Data` are plain words, whoever is called so.
        if family.islower() and self._words.is_function_word(family):
            return False
        is_plain = all(self._words.is_function_word(fold(word)) for word in given)
        return not is_plain or self._words.is_mostly_name(fold(family))

    def _is_surname(self, word: str) -> bool:
        return not _INITIALS.fullmatch(word) and self._words.is_name(fold(word))

    def _is_given(self, word: str, is_whole_query: bool) -> bool:
        if _INITIALS.fullmatch(word):
            # `в` and `a` are words as well.
            return is_whole_query or not word.isalpha() or word.isupper()
        if is_given_name(word) or is_patronymic(word):
            return True
        if word.isupper() and len(word) <= _MOST_GIVEN:
            return is_whole_query
        is_named = word.istitle() or (is_whole_query and self._words.is_name(fold(word)))
        return is_named and self._words.is_mostly_name(fold(word))

    def _is_someone(self, name: str, surname: str) -> bool:
        from paperkin.people.identity.typed_names import reads_as_one_name

        return reads_as_one_name(name, surname, self._register().spellings)
