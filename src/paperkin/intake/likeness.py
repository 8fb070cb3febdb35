"""How alike two papers' titles, authors and words are."""

import re
from difflib import SequenceMatcher

from paperkin.papers import Paper
from paperkin.text.spelling import name_keys, romanise

_WORD = re.compile(r"[^\W_]+[+#]*")
NUMERAL = re.compile(r"\d+|[ivx]+")
_NEAR_SPELLING = 0.9
_NEAR_WORD = 0.8
_SAMPLE = 3000


def words_of(text: str) -> list[str]:
    """Words without what sources spell differently: letter case, accents, punctuation."""
    return _WORD.findall(romanise(text))


_GENERIC = frozenset(
    "".join(words_of(title))
    for title in """
    preface, foreword, introduction, editorial, editorial board, editorial note, from the editor,
    from the editors, editor's note, editors' note, editors' introduction, guest editorial,
    letter to the editor, letters to the editor, letters, reply, response, comment, commentary,
    discussion, conclusion, conclusions, contents, table of contents, index, author index,
    subject index, front matter, back matter, cover, title page, abstracts, acknowledgments,
    acknowledgements, references, bibliography, appendix, erratum, errata, corrigendum,
    correction, obituary, in memoriam, review, reviews, book review, book reviews, books received,
    news, announcements, call for papers, about the authors, notes on contributors,
    instructions for authors, invited talk, keynote, full issue, full text, untitled, no title,
    предисловие, введение, вступление, вступительное слово, от редакции, от редактора,
    от главного редактора, колонка редактора, колонка главного редактора, слово редактора,
    слово главного редактора, к читателям, письмо в редакцию, заключение, содержание, оглавление,
    рецензия, рецензии, хроника, некролог, сведения об авторах, наши авторы, правила для авторов,
    информация для авторов, список литературы, приложение, выпуск целиком, без названия,
    передмова, вступ, vorwort, einleitung, inhalt, rezension, avant-propos, éditorial, sommaire,
    présentation, compte rendu, prefacio, prólogo, introducción, presentación, reseña,
    apresentação, introdução, resenha, sumário, prefazione, introduzione, wstęp, 前言, 序言
    """.split(",")
)


def title_key(title: str) -> str:
    """The same for any spelling of a title. Empty for one that many papers have, like "Preface"."""
    key = "".join(words_of(title))
    return "" if key in _GENERIC else key


def title_keys(paper: Paper) -> set[str]:
    return {title_key(text.title) for text in paper.texts} - {""}


def same_doi(first: Paper, second: Paper) -> bool:
    return bool(first.doi) and first.doi.lower() == second.doi.lower()


def abstract_keys(paper: Paper) -> set[str]:
    """The opening of each abstract that is too long to be a stand-in such as "No abstract"."""
    openings = (text.abstract[:400] for text in paper.texts if len(text.abstract) > 60)
    return {"".join(words_of(opening))[:250] for opening in openings}


def abstracts_agree(first: Paper, second: Paper) -> bool:
    return not abstract_keys(first).isdisjoint(abstract_keys(second))


def titles_agree(first: Paper, second: Paper) -> bool | None:
    """Whether their titles in a shared language are nearly the same; None if there are none."""
    verdicts = [
        nearly_same(text.title, other.title)
        for text in first.texts
        if text.title and (other := second.text_in(text.lang)) and other.title
    ]
    return any(verdicts) if verdicts else None


def nearly_same(first: str, second: str) -> bool:
    """Equal but for a slip of the pen or a subtitle. Part 1 and Part 2 are not."""
    short, long = sorted((first, second), key=len)
    few, many = words_of(short), words_of(long)
    if list(filter(NUMERAL.fullmatch, few)) != list(
        filter(NUMERAL.fullmatch, many[: len(few) + 1])
    ):
        return False
    if any(
        few == words_of(long[: stop.start()]) for stop in re.finditer(r"[:.?(\[]| [-–—/] ", long)
    ):
        return True
    return _spelled_alike("".join(few), "".join(many), _NEAR_SPELLING) and (
        # In a long title one other word is a small change of spelling, and a large one of sense.
        len(few) != len(many)
        or all(_spelled_alike(*pair, _NEAR_WORD) for pair in zip(few, many, strict=True))
    )


def _spelled_alike(first: str, second: str, least: float) -> bool:
    matcher = SequenceMatcher(None, first[:300], second[:300], autojunk=False)
    return first == second or (matcher.quick_ratio() >= least and matcher.ratio() >= least)


def surname(author: str) -> str:
    """As the source spells it, from `Ivanov, I.`, `Ivanov I.I.` or `Ivan Ivanov`."""
    words = [word for word in author.partition(",")[0].split() if not _is_initials(word)]
    return words[-1] if words else ""


def _is_initials(word: str) -> bool:
    return word.endswith(".") or (word.isupper() and len(word) < 3)


def same_person(first: str, second: str) -> bool:
    """Whether one's surname stands in the other's name, in any order and any script."""
    return any(
        _spelled_alike(key, word, _NEAR_WORD)
        for one, other in ((first, second), (second, first))
        for key in name_keys(surname(one) or one)
        for word in name_keys(other)
    )


def authors_agree(first: Paper, second: Paper) -> bool | None:
    """Whether they share a leading author; None if names are missing or cannot be compared."""
    ours, theirs = first.authors[:3], second.authors[:3]
    if any(same_person(one, other) for one in ours for other in theirs):
        return True
    keys = ["".join(name_keys(" ".join(names))) for names in (ours, theirs)]
    return False if all(keys) and keys[0].isascii() == keys[1].isascii() else None


def shared_wording(first: Paper, second: Paper) -> float:
    """The share of the shorter paper's longer words that the other has too."""
    ours, theirs = (
        {word for text in paper.texts for word in words_of(text.content[:_SAMPLE]) if len(word) > 3}
        for paper in (first, second)
    )
    return len(ours & theirs) / max(1, min(len(ours), len(theirs)))
