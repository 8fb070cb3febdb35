"""What the same keys give in another keyboard layout."""

from functools import cache

_LATIN = "`qwertyuiop[]asdfghjkl;'zxcvbnm,./" + '~QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>?'
# The same keys in each language's usual layout, and again with Shift.
_LAYOUTS = {
    "ru": "ёйцукенгшщзхъфывапролджэячсмитьбю." + "ЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ,",
    "uk": "'йцукенгшщзхїфівапролджєячсмитьбю." + "₴ЙЦУКЕНГШЩЗХЇФІВАПРОЛДЖЄЯЧСМИТЬБЮ,",
    "be": "ёйцукенгшўзх'фывапролджэячсмітьбю." + "ЁЙЦУКЕНГШЎЗХ'ФЫВАПРОЛДЖЭЯЧСМІТЬБЮ,",
    "he": ";/'קראטוןםפ][שדגכעיחלךף,זסבהנמצתץ." + '~QWERTYUIOP}{ASDFGHJKL:"ZXCVBNM><?',
}


def retyped(text: str, languages: list[str]) -> list[str]:
    """The text as it would be had the other layout been on, for each layout that may be meant.

    Those are the layouts of the given languages, and Russian's.
    """
    layouts = [lang for lang in dict.fromkeys([*languages, "ru"]) if lang in _LAYOUTS]
    texts = (text.translate(_keys(lang, from_latin=text.isascii())) for lang in layouts)
    return [other for other in dict.fromkeys(texts) if other != text]


@cache
def _keys(lang: str, *, from_latin: bool) -> dict[int, int]:
    rows = _LATIN, _LAYOUTS[lang]
    return str.maketrans(*(rows if from_latin else rows[::-1]))
