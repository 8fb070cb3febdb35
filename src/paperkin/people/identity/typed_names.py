"""Which names on papers a typed name fits."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from paperkin.people.identity.name_parts import (
    NamePart,
    given_agree,
    parts_of,
    same_word,
    uninflected,
)
from paperkin.people.identity.signatures import Signature, signature_of
from paperkin.text.name_variants import is_given_name, is_patronymic, respellings
from paperkin.text.names import split_name

_MOST_PARTS = 16

_Forms = Sequence[NamePart]
"""A typed part, and then what else it may stand for."""


class TypedGiven(NamedTuple):
    """The typed parts that must agree with a name's given parts, place by place."""

    parts: Sequence[_Forms]

    def agrees(self, signature: Signature) -> bool:
        pairs = zip(self.parts, signature.given, strict=False)
        return all(any(given_agree(form, part) for form in forms) for forms, part in pairs)

    def says_more(self, signature: Signature) -> bool:
        """Whether they tell all that its given parts do, and more: `A. E.` against `A.`."""
        ours = [not forms[0].is_initial for forms in self.parts]
        theirs = [not part.is_initial for part in signature.given]
        return ours != theirs and len(ours) >= len(theirs) and all(map(bool.__ge__, ours, theirs))


class TypedName:
    """Its words may come in any order, in either script and in any grammatical case."""

    def __init__(self, typed: str) -> None:
        read = signature_of(typed)
        parts = read.given + read.family if "-" in split_name(typed).given else parts_of(typed)
        self._forms = [uninflected(part) for part in parts[:_MOST_PARTS]]
        self._family = {part.text for part in read.family}
        words = (form for forms in self._forms for form in forms if not form.is_initial)
        self.keys = {key for word in words for key in respellings(word.text)}

    def among(self, signatures: Iterable[Signature]) -> dict[str, TypedGiven]:
        """The names that fit, by the strictest reading that any name fits."""
        signatures = list(signatures)
        as_typed = [forms[:1] for forms in self._forms]
        for forms, loosely in ((as_typed, False), (as_typed, True), (self._forms, True)):
            fits = ((each.written, _fit(forms, each, loosely)) for each in signatures)
            if fitting := {name: given for name, given in fits if given is not None}:
                # `Yang Liu` is `Y. Liu` sooner than `L. Yang`.
                return {name: g for name, g in fitting.items() if self._is_usual(g)} or fitting
        return {}

    def _is_usual(self, given: TypedGiven) -> bool:
        return self._family.isdisjoint(forms[0].text for forms in given.parts)


def _fit(typed: Sequence[_Forms], signature: Signature, loosely: bool) -> TypedGiven | None:
    def stands_in(forms: _Forms, parts: Sequence[NamePart]) -> bool:
        return any(
            same_word(form, part, loosely=loosely)
            for form in forms
            for part in parts
            if not form.is_initial and not part.is_initial
        )

    written = parts_of(signature.written) + parts_of(signature.written.lower()) + signature.given
    if typed and all(stands_in(forms, written) for forms in typed):
        return TypedGiven([])
    rest = [forms for forms in typed if not stands_in(forms, signature.family)]
    if len(rest) == len(typed):
        return None
    # `Utkin V. Lev` puts the patronymic first.
    orders = rest, sorted(rest, key=lambda forms: forms[0].is_initial)
    return next((given for given in map(TypedGiven, orders) if given.agrees(signature)), None)


def reads_as_one_name(typed: str, surname: str, spellings: Callable[[str], list[str]]) -> bool:
    """Whether someone is so called, with that surname. `spellings` gives the names that fit one.

    Two surnames are two people, though one begins with the other's initial.
    """
    fitting = [each for each in map(signature_of, spellings(typed)) if _is_surname(surname, each)]
    others = [
        part.text
        for part in parts_of(typed.replace(surname, " "))
        if not part.is_initial and not is_given_name(part.text) and not is_patronymic(part.text)
    ]
    return any(
        all(
            word in (part.text for part in parts_of(signature.written))
            or not any(_is_surname(word, each) for each in map(signature_of, spellings(word)))
            for word in others
        )
        for signature in fitting
    )


def _is_surname(word: str, signature: Signature) -> bool:
    forms = (form for part in parts_of(word) for form in uninflected(part))
    return any(same_word(f, part, loosely=True) for f in forms for part in signature.family)
