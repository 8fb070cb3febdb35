"""An author's name as written, split into its family and given parts."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from paperkin.text.spelling import name_keys, name_words, romanise

_PARTICLES = frozenset(
    "van von der den de del della dell di da das do dos du la le ten ter te zu zur af av al el "
    "bin ibn ван фон де дер ди да ла ле аль эль".split()
)
_SUFFIXES = frozenset("jr sr iii мл".split())
_ORGANISATION = re.compile(
    r"\b(?:univers(?:it|id)\w+|institut\w*|academy|association|society|committee|commission|"
    r"consortium|collaborat\w+|council|department|foundation|group|investigators|laborator\w+|"
    r"ministry|network|organi[sz]a\w+|project|team|cent(?:er|re)|agency|bureau|nations|board|"
    r"editors|inc|ltd|llc|gmbh|of|for|the|and|университет\w*|институт\w*|академи\w+|ассоциаци\w+|"
    r"обществ\w+|комитет\w*|комисси\w+|министерств\w+|лаборатори\w+|организаци\w+|редакци\w+|"
    r"коллектив|группа|центр|фонд|ооо|оао|зао)\b|[&\d]",
    re.IGNORECASE,
)
PATRONYMIC = re.compile(r"..(?:[oe]vi(?:ch|c)|[oei]vna|ichna|ilich)$")
# Endings that surnames have and given names lack: `Ivanov Ivan`, not only `Ivan Ivanov`.
_SURNAME_ENDING = re.compile(
    r"..(?:(?<!sl)[oe]va?|[sc]k(?:[iy][ijy]?|a[ijy]?a)|[ne]ko|[cs]h[ue]k|[ijy]uk|[kh]ina?|yk?h|"
    r"vich|[ijy]an[ct]|dze|shvili)$"
)
# Given names that are hardly ever surnames, as `name_keys` spells them. Model-written.
GIVEN_NAMES = frozenset(
    name_keys(
        "Александр Alexander Александра Алексей Алина Алла Анастасия Анатолий Андрей Анна Антон "
        "Артем Борис Вадим Валентин Валентина Валерий Валерия Варвара Василий Вера Виктор Victor "
        "Виктория Victoria Виталий Владимир Владислав Вячеслав Галина Геннадий Георгий Глеб "
        "Григорий Даниил Дарья Денис Дмитрий Евгений Evgeny Евгения Егор Екатерина Елена Елизавета "
        "Иван Игорь Илья Ирина Кирилл Константин Ксения Лариса Леонид Любовь Людмила Максим Марина "
        "Мария Михаил Надежда Наталья Наталия Никита Николай Nickolay Нина Оксана Олег Ольга Павел "
        "Петр Полина Руслан Светлана Семен Сергей Станислав Степан Татьяна Тимур Федор Юлия Юрий "
        "Яков Ярослав Joaquin Sachin Genoveva"
    )
)
_WORD = re.compile(r"[^\s.]+\.?(?:-[^\s.]+\.?)*")
_IDEOGRAPHS = "\u2e80"


class Name(NamedTuple):
    """An organisation, or a name of one word, is all `family`."""

    family: str
    given: str = ""
    suffix: str = ""
    is_organisation: bool = False


@lru_cache(maxsize=1 << 16)
def split_name(written: str) -> Name:
    """Read `Kashkin E. V.`, `E. V. Kashkin`, `Kashkin, E.`, `Kashkin EV` or `Egor Kashkin`.

    Particles stay with the family name: `van der Berg`. Where neither a comma nor initials show
    the order, the family name is the last, unless capitals or Slavic endings say otherwise.
    """
    text = " ".join(unicodedata.normalize("NFC", written).split()).strip(" ,;")
    if _is_organisation(text):
        return Name(text.removeprefix("{").removesuffix("}"), is_organisation=True)
    parts = [part for part in map(str.strip, text.split(",")) if part]
    suffix = next((part for part in parts[1:] if _is_suffix(part)), "")
    if suffix and (len(parts) > 2 or " " in parts[0]):
        parts.remove(suffix)
    else:
        suffix = ""
    if len(parts) > 1:
        return Name(parts[0], " ".join(_WORD.findall(" ".join(parts[1:]))), suffix)
    words = _WORD.findall(parts[0]) if parts else []
    if len(words) > 2 and _is_suffix(words[-1]):
        suffix = words.pop()
    if len(words) < 2:
        return Name(parts[0] if parts else "", "", suffix)
    start, end = _family_span(words)
    return Name(" ".join(words[start:end]), " ".join(words[:start] + words[end:]), suffix)


def _is_organisation(text: str) -> bool:
    if text.startswith("{") and text.endswith("}"):
        return True
    words = _WORD.findall(text.replace(",", " "))
    if len(words) < 2 or not _ORGANISATION.search(re.sub(r"(?<=[^\W\d])\d\b", "", text)):
        return False
    # `Board, J.` and `Center K. L.` are people.
    spelled_out = [word for word in words if not _is_initials(word, among_capitals=True)]
    return len(spelled_out) > 1 and not ("," in text and len(words) == 2)


def _is_suffix(word: str) -> bool:
    # `JR`, `II` and `IV` are far more often initials.
    return word.rstrip(".").lower() in _SUFFIXES and word not in ("JR", "SR")


def _is_initials(word: str, *, among_capitals: bool) -> bool:
    letters = word.replace("-", "").replace(".", "")
    if letters >= _IDEOGRAPHS or letters.isdigit():
        return False
    if word.endswith("."):
        return len(letters) <= 4
    is_run = letters.isupper() and len(letters) <= 3 and not among_capitals
    return len(letters) == 1 or is_run or all(len(part) == 1 for part in word.split("-"))


def _family_span(words: list[str]) -> tuple[int, int]:
    among_capitals = all(word.isupper() for word in words)
    initials = [_is_initials(word, among_capitals=among_capitals) for word in words]
    if all(initials):
        return (0, 1) if words[-1].endswith(".") else (len(words) - 1, len(words))
    if words[0] >= _IDEOGRAPHS:
        return 0, 1
    if initials[-1]:
        end = initials.index(True) or initials.index(True, initials.index(False))
        start = initials.index(False)
        # In `Kuznetsov Ilya P.` the initial is a patronymic's.
        has_given = end - start == 2 and _is_family_first(words[start], words[start + 1])
        return start, end - has_given
    if initials[0]:
        last = max(place for place, initial in enumerate(initials) if initial)
        return last + 1, len(words)
    capitals = [place for place, word in enumerate(words) if word.isupper() and not initials[place]]
    if capitals and not among_capitals:
        return capitals[0], capitals[-1] + 1
    spelled_in_full = len(words) == 3 and not initials[1]
    if spelled_in_full and _is_patronymic(words[2]) and not _is_patronymic(words[1]):
        return 0, 1
    if len(words) - sum(initials) == 2 and _is_family_first(words[0], words[-1]):
        return 0, 1
    start = len(words) - 1
    while start > 0 and _is_particle(words[start - 1], leads=start == 1):
        start -= 1
    return start, len(words)


def _is_particle(word: str, *, leads: bool) -> bool:
    """A capitalised `Van` or `Di` that leads a name is a given name."""
    return word.lower() in _PARTICLES and (word.islower() or not leads)


def _is_patronymic(word: str) -> bool:
    return bool(PATRONYMIC.search(romanise(word)))


def _is_family_first(first: str, last: str) -> bool:
    return _likeness_to_surname(first) > _likeness_to_surname(last)


def _likeness_to_surname(word: str) -> int:
    if not GIVEN_NAMES.isdisjoint(name_keys(word)):
        return -1
    return bool(_SURNAME_ENDING.search("".join(name_words(word))))
