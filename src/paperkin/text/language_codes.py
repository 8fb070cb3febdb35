"""The names that sources give to languages, and the scripts that languages are written in."""

import re
from functools import lru_cache

from paperkin.errors import UsageError

_NAMES = """
    en eng english американский английский англ american british usenglish ukenglish
    ru rus russian русский рус   uk ukr ukrainian украинский ua   be bel belarusian
    kk kaz kazakh казахский   bg bul bulgarian   sr srp serbian   mk mkd mac macedonian
    de deu ger german ngerman deutsch немецкий   fr fra fre french français francais французский
    es spa spanish español испанский   pt por portuguese português portugues brazilian brazil
    it ita italian italiano   nl nld dut dutch   pl pol polish polski   cs ces cze czech
    sk slk slo slovak   sl slv slovenian   hr hrv croatian   ro ron rum romanian
    hu hun hungarian   fi fin finnish   sv swe swedish   da dan danish dansk
    no nor nob norwegian nb   et est estonian   lv lav latvian   lt lit lithuanian
    tr tur turkish   el ell gre greek   ar ara arabic   he heb hebrew   fa fas per persian
    hi hin hindi   zh zho chi chinese китайский cn   ja jpn japanese jp   ko kor korean
    vi vie vietnamese   th tha thai   id ind indonesian   ms msa may malay   ca cat catalan
    gl glg galician   hy hye arm armenian   ka kat geo georgian   uz uzb uzbek   tt tat tatar
    ky kir kyrgyz   mn mon mongolian   az aze azerbaijani   sq sqi alb albanian   ur urd urdu
"""
_CODES = {
    name: names.split()[0]
    for names in re.split(r"\s{2,}|\n", _NAMES.replace("\n    ", "  ").strip())
    for name in names.split()
}

# Each script with its languages; the first is assumed when nothing speaks for another.
_SCRIPTS = {
    "a-zà-öø-ɏḀ-ỿ": "en",
    "\u0400-\u052f": "ru uk be bg sr mk kk ky tt ba tg mn uz",
    "\u0370-\u03ff": "el",
    "\u0530-\u058f": "hy",
    "\u0590-\u05ff": "he",
    "\u0600-\u06ff": "ar fa ur ps ku ug",
    "\u0900-\u097f": "hi mr ne sa",
    "\u0980-\u09ff": "bn as",
    "\u0a80-\u0aff": "gu",
    "\u0b80-\u0bff": "ta",
    "\u0e00-\u0e7f": "th",
    "\u1000-\u109f": "my",
    "\u10a0-\u10ff": "ka",
    "\u3040-\u30ff\u3400-\u9fff": "zh ja",
    "\uac00-\ud7af": "ko",
}
_RUNS = {codes.split()[0]: re.compile(f"[{letters}]+") for letters, codes in _SCRIPTS.items()}
_SCRIPT_OF = {code: codes.split()[0] for codes in _SCRIPTS.values() for code in codes.split()}
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
"""Thai, Lao, Burmese, Khmer, kana and Han, which put no spaces between words."""
_ALSO_LATIN = frozenset(("sr", "uz", "ku", "kk"))
_BEYOND_LATIN = re.compile("[\u0370-\u1dff\u3040-\ud7af]")
_BEYOND_CYRILLIC = re.compile("[\u0370-\u03ff\u0530-\u1dff\u3040-\ud7af]")
# Other scripts quote Latin names and terms far more than the reverse, and some need few signs.
_WEIGHTS = {"en": 1, "el": 1, "zh": 6, "ko": 4}


@lru_cache(maxsize=512)
def language_code(name: str) -> str:
    """`ru` for `ru-RU`, `RUS` or `Russian`; empty for what names no language."""
    word = re.split(r"[-_;,\s]", name.strip().lower())[0]
    return _CODES.get(word) or (word if re.fullmatch("[a-z]{2}", word) else "")


def known_language_code(name: str) -> str:
    if code := language_code(name):
        return code
    raise UsageError(f"{name!r} is not a language: use a code such as en or ru.")


def script_of(lowered: str) -> str:
    """The text's main script, named by its commonest language; empty if it has none we know."""
    if lowered.isascii() or not _BEYOND_LATIN.search(lowered):
        return "en" if _RUNS["en"].search(lowered) else ""
    sizes = {
        script: sum(map(len, _RUNS[script].findall(lowered))) * _WEIGHTS.get(script, 2)
        for script in (_RUNS if _BEYOND_CYRILLIC.search(lowered) else ("en", "ru"))
    }
    return max(sizes, key=sizes.__getitem__) if any(sizes.values()) else ""


def is_written_in(lang: str, script: str) -> bool:
    return _SCRIPT_OF.get(lang, "en") == script or (script == "en" and lang in _ALSO_LATIN)
