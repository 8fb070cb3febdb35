"""The languages that the site itself speaks: English, and one more for each file in `locales`."""

import re
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALES = Path(__file__).with_name("locales")
INTERFACE_LANGUAGES = ("en", *sorted(path.stem for path in LOCALES.glob("*.po")))


@cache
def translations(lang: str) -> NullTranslations:
    if lang == "en":
        return NullTranslations()
    compiled = BytesIO()
    with (LOCALES / f"{lang}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def interface_language(*wishes: str) -> str:
    """The first language that the site speaks, among codes or `Accept-Language` headers."""
    codes = (re.split("[-_;@]", wish)[0].strip().lower() for wish in ",".join(wishes).split(","))
    return next((code for code in codes if code in INTERFACE_LANGUAGES), "en")


def language_name(code: str, reader_lang: str) -> str:
    return str(Locale(reader_lang).languages.get(code, code)).capitalize()
