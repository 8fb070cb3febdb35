"""Spellings that stay the same across scripts, accents and schemes of transliteration."""

import re
import unicodedata
from functools import lru_cache

_LETTERS = (
    "а:a б:b в:v г:g д:d е:e ж:zh з:z и:i к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u ф:f х:h ц:c "
    "ч:ch ш:sh щ:sh ъ: ы:i ь: э:e ю:iu я:ia і:i є:e ґ:g ђ:dj ј:j љ:lj њ:nj ћ:c џ:dz ә:a ғ:g қ:k "
    "ң:n ө:o ұ:u ү:u һ:h α:a β:b γ:g δ:d ε:e ζ:z η:e θ:t ι:i κ:k λ:l μ:m ν:n ξ:ks ο:o π:p ρ:r "
    "σ:s ς:s τ:t υ:i φ:f χ:h ψ:ps ω:o ø:o ł:l đ:d ð:d þ:t æ:e œ:e ı:i"
)
_TO_LATIN = str.maketrans(dict(pair.split(":") for pair in _LETTERS.split()))
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W\d_]+")

_Rules = tuple[tuple[re.Pattern[str], str], ...]


def _rules(table: str) -> _Rules:
    return tuple(
        (re.compile(a, re.MULTILINE), b) for a, b in (rule.split(">") for rule in table.split())
    )


# Borrowed words: lemmatization and лемматизация, morphology and морфология.
_COGNATE_RULES = _rules(
    r"ph>f th>t ch>h qu>kv x>ks w>v [yj]>i tion>cia c(?![ei])>k z>s ([a-z])\1>\1"
)
# Names: Syomin, Semin and Сёмин; Khokhlova and Хохлова; Dmitry, Dmitrij and Дмитрий.
_NAME_RULES = _rules(
    r"s[ch]+h>sh tch>ch kh>h ph>f x>ks w>v t[sz]>c ff$>v [yj]o>e [yj]>i io>e ie>e (.)\1+>\1"
)


def fold(text: str) -> str:
    """One letter case, and е for ё."""
    return text.casefold().replace("ё", "е")


def romanise(text: str) -> str:
    """Lower-case, accent-free, and in Latin letters where the script is Cyrillic or Greek."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(_TO_LATIN)


def _respell(words: list[str], rules: _Rules) -> list[str]:
    text = "\n".join(words)
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text.split("\n") if words else []


def skeletons(words: list[str]) -> list[str]:
    """For each word, a spelling that it is likely to share with its cognates."""
    return _respell(list(map(romanise, words)), _COGNATE_RULES)


def name_words(name: str) -> list[str]:
    """The words of a person's name in Latin letters, initials aside."""
    words = _WORD.findall(romanise(name).replace("'", "").replace("’", ""))
    return [word for word in words if len(word) > 1 or word > "\u2e7f"]


def name_spellings(words: list[str]) -> list[str]:
    """For each of `name_words`, one spelling for all the ways to transliterate it."""
    return _respell(words, _NAME_RULES)


@lru_cache(maxsize=1 << 17)
def _name_key(word: str) -> str:
    return name_spellings([word])[0]


def name_keys(name: str) -> list[str]:
    """The words of a person's name, initials aside, each spelled one way for every script."""
    return [_name_key(word) for word in name_words(name)]
