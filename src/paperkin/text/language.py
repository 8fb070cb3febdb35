"""Which language a text is in, and a paper's pieces sorted into one text per language."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache
from typing import Any

from paperkin.papers import Paper, Text
from paperkin.text.function_words import FUNCTION_WORDS
from paperkin.text.language_codes import is_written_in, language_code, script_of

_SAMPLE = 500
_DETECTOR_SAMPLE = 300
_BODY_SAMPLES = 5
_SHORT_WORDS = 20
_ENGLISH_MARKERS = frozenset(
    "the and of with this that which are from for is we to in on by an our it".split()
)
_SURELY_ENGLISH = frozenset("the and with this that which from their".split())
_FOREIGN_MARKERS = (
    frozenset().union(
        *(words for lang, words in FUNCTION_WORDS.items() if is_written_in(lang, "en"))
    )
    - FUNCTION_WORDS["en"]
)
_ACCENTED = re.compile("[à-öø-ɏḀ-ỿ]")
_NOT_RUSSIAN = re.compile("[\u0450\u0452-\u052f]")
_SURELY_RUSSIAN = re.compile("[ыэ]")
_KANA = re.compile("[\u3040-\u30ff]")
# Head starts, in the detector's log-likelihood. They decide short texts, and fade in long ones.
_EXPECTED_LEAD = 25.0
_KNOWN_LEAD = 12.0
_FUNCTION_WORD_LEAD = 4.0
_COMMON_LEAD = 7.0
_COMMON = "de fr es pt it".split()
"""After English, far more papers are in these than in their neighbours, such as Afrikaans."""


def detect_language(text: str, expected: str = "", known: Collection[str] = ()) -> str:
    """The text's language: the `expected` one, or else a `known` one, unless it says otherwise."""
    sample = text[:_SAMPLE].lower()
    script = script_of(sample)
    if not script:
        return expected or (_classify(sample, "", "", known) if sample.strip().isalpha() else "en")
    words = sample.split()
    if not is_written_in(expected, script):
        expected = ""
    if obvious := _obvious(sample, words, script, expected):
        return obvious
    if len(words) < _SHORT_WORDS and script != "zh":
        if expected and (expected != script or _looks_plain(sample, words, script)):
            return expected
        rivals = any(lang != script and is_written_in(lang, script) for lang in known)
        if not rivals and _looks_plain(sample, words, script):
            return script
    return _classify(sample, script, expected, known)


def _language_of_body(body: str, expected: str, known: Collection[str]) -> str:
    """That of most of it: it may open with an abstract in another language."""
    if len(body) <= _SAMPLE:
        return detect_language(body, expected, known)
    step = len(body) // _BODY_SAMPLES
    starts = (place * step + max(0, step - _SAMPLE) // 2 for place in range(_BODY_SAMPLES))
    samples = (body[start : start + _SAMPLE] for start in starts)
    votes = Counter(detect_language(s, expected, known) for s in samples if script_of(s.lower()))
    if not votes:
        return detect_language(body, expected, known)
    return max(votes, key=lambda lang: (votes[lang], lang == expected))


def _obvious(sample: str, words: list[str], script: str, expected: str) -> str:
    """Cases that need no detector, which is many times slower."""
    if script == "en":
        markers = _ENGLISH_MARKERS.intersection(words)
        if len(markers) < (2 if expected == "en" else 4) and markers.isdisjoint(_SURELY_ENGLISH):
            return ""
        margin = 1 if expected == "en" or (not expected and len(markers) > 5) else 3
        return "en" if len(markers) > margin * len(_FOREIGN_MARKERS.intersection(words)) else ""
    if script == "ru":
        # Bulgarian uses no letter that Russian lacks, but seldom goes twenty words without ъ.
        sure = _SURELY_RUSSIAN.search(sample) or (
            expected == "ru" and len(words) >= _SHORT_WORDS and "ъ" not in sample
        )
        return "ru" if sure and not _NOT_RUSSIAN.search(sample) else ""
    return "ja" if script == "zh" and _KANA.search(sample) else ""


def _looks_plain(sample: str, words: list[str], script: str) -> bool:
    """Nothing in the text points away from its script's commonest language."""
    if script == "en":
        return not _ACCENTED.search(sample) and _FOREIGN_MARKERS.isdisjoint(words)
    return script == "ru" and not _NOT_RUSSIAN.search(sample)


def _detector() -> Any:
    from paperkin.text.detector import language_detector

    return language_detector()


def _classify(sample: str, script: str, expected: str, known: Collection[str]) -> str:
    scores: dict[str, float] = dict(_detector().rank(sample[:_DETECTOR_SAMPLE]))
    if expected and expected not in scores:
        return expected  # The detector has never seen it, and so cannot overrule it.
    leads = dict.fromkeys(_COMMON, _COMMON_LEAD) | dict.fromkeys((*known, script), _KNOWN_LEAD)
    leads[expected] = _EXPECTED_LEAD
    # The detector counts runs of letters, and makes little of a title's one `der` or `dans`.
    words = set(sample.split()[:_SHORT_WORDS])
    for lang, function_words in FUNCTION_WORDS.items():
        leads[lang] = leads.get(lang, 0.0) + _FUNCTION_WORD_LEAD * len(words & function_words)
    for lang in leads.keys() & scores.keys():
        scores[lang] += leads[lang]
    return max(_candidates(script), key=scores.__getitem__)


@cache
def _candidates(script: str) -> list[str]:
    codes = (lang for lang in _detector().labels if len(lang) == 2)
    return [lang for lang in codes if not script or is_written_in(lang, script)]


def settle_languages(paper: Paper, known: Collection[str] = ()) -> Paper:
    """Check each title, abstract and body against its declared language, and regroup them.

    The result has one text per language, and that of the first title comes first.
    """
    fields: dict[str, dict[str, list[str]]] = {}
    keywords: list[tuple[str, str]] = []
    main = ""
    for text in paper.texts:
        lang = language_code(text.lang)
        # Long parts go first: what they are in is the best guess for the title.
        for name, value in (
            ("abstract", text.abstract),
            ("body", text.body),
            ("title", text.title),
        ):
            if value:
                detect = _language_of_body if name == "body" else detect_language
                found = detect(value, lang, (*known, *fields))
                fields.setdefault(found, {}).setdefault(name, []).append(value)
                if name == "title":
                    main = main or found
                elif name == "abstract" or not text.abstract:
                    lang = found
        keywords += [(lang, keyword) for keyword in text.keywords]
    if not fields:
        return _with_texts(paper, ())
    if len(fields) == len(paper.texts) == 1 and not keywords:
        only = Text(found, text.title, text.abstract, text.body, (), text.page_starts)
        return _with_texts(paper, (only,))
    languages = sorted(fields, key=lambda lang: lang != main)
    for lang, keyword in keywords:
        fields[_home_of(keyword, lang, languages)].setdefault("keywords", []).append(keyword)
    pages = {text.body: text.page_starts for text in paper.texts if text.page_starts}
    return _with_texts(paper, tuple(_joined(lang, fields[lang], pages) for lang in languages))


def _with_texts(paper: Paper, texts: tuple[Text, ...]) -> Paper:
    """Twice as quick as `dataclasses.replace`, which tells in a large import."""
    facts = (paper.venue, paper.year, paper.doi, paper.url, paper.citation)
    return Paper(paper.id, texts, paper.authors, paper.affiliations, *facts)


def _home_of(keyword: str, declared: str, languages: list[str]) -> str:
    """A keyword is too short to start a text of its own: it joins one in its script, if any."""
    if len(languages) == 1:
        return languages[0]
    script = script_of(keyword.lower())
    if declared in languages and (script == "en" and keyword.isupper()):
        return declared  # An acronym belongs wherever it was put.
    return max(languages, key=lambda lang: (is_written_in(lang, script), lang == declared))


def _joined(lang: str, fields: dict[str, list[str]], pages: dict[str, tuple[int, ...]]) -> Text:
    def distinct(name: str) -> dict[str, None]:
        return dict.fromkeys(fields.get(name, ()))

    title, abstract, body = (distinct(name) for name in ("title", "abstract", "body"))
    keywords = tuple(distinct("keywords"))
    whole = "\n\n".join(body)
    return Text(
        lang, " / ".join(title), "\n\n".join(abstract), whole, keywords, pages.get(whole, ())
    )
