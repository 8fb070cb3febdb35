"""The language of a typed term, which is too short for a detector alone."""

from collections.abc import Collection

from paperkin.engines.engine import Engine
from paperkin.text.language import detect_language
from paperkin.text.language_codes import is_written_in, known_language_code, script_of
from paperkin.text.words import content_words, split_words


def term_language(engine: Engine, term: str, given: str = "") -> str:
    if given:
        return known_language_code(given)
    return _by_use(engine, term) or detect_language(term, known=engine.languages())


def pair_languages(
    engine: Engine, terms: tuple[str, str], given: tuple[str, str]
) -> tuple[str, str]:
    """A term that no text has is taken for a translation, and not for a synonym, if it can be."""
    first, second = (term_language(engine, *side) for side in zip(terms, given, strict=True))
    rivals = [lang for lang in _rivals(engine.languages(), terms[0]) if lang != first]
    if first == second and rivals:
        if not given[1] and not _by_use(engine, terms[1]):
            return first, rivals[0]
        if not given[0] and not _by_use(engine, terms[0]):
            return rivals[0], second
    return first, second


def _by_use(engine: Engine, term: str) -> str:
    """Of the library's languages in the term's script, the one whose texts use its words most."""
    sizes = engine.languages()
    if len(rivals := _rivals(sizes, term)) < 2:
        return next((lang for lang in rivals if _frequency(engine, term, lang)), "")
    # A language of a few texts may have one of them by chance.
    shares = {lang: _frequency(engine, term, lang) / (sizes[lang] + 20) for lang in rivals}
    return max(shares, key=shares.__getitem__) if any(shares.values()) else ""


def _frequency(engine: Engine, term: str, lang: str) -> int:
    """How many texts in the language have the term's rarest word."""
    dictionary = engine.bridge().dictionary
    forms = dictionary.vocabulary.forms.get(lang, {})
    words = [forms.get(word, -1) for word in content_words(split_words(term), lang)]
    if not words or min(words) < 0:
        return 0
    return int(dictionary.document_frequencies[dictionary.offset :][words].min())


def _rivals(languages: Collection[str], term: str) -> list[str]:
    script = script_of(term.lower())
    return [lang for lang in languages if is_written_in(lang, script)]
