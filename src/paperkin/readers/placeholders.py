"""Values that only say that there is none."""

import re

_LONGEST = 60
_SOMETHING = re.compile(r"[^\W_]")
_FIELD = r"(?:abstract|title|summary|keywords?|authors?(?:\ names?)?|source\ information)"
_ABSENT = r"(?:available|captured|provided|found|given|listed|indicated)"
_PHRASE = re.compile(
    rf"""[\[(<]?(?:
        n/a | not\ (?:available|applicable) | in\ process\ citation | (?<=\[)anonymous
      | (?:there\ is\ )?no\ {_FIELD}(?:\ is)?(?:\ {_ABSENT})?(?:\ for\ this\ \w+)?
      | {_FIELD}(?:\ is)?\ (?:not\ {_ABSENT}|unavailable|missing)(?:\ for\ this\ \w+)?
      | this\ \w+\ (?:does\ not\ have\ an|has\ no)\ abstract
      | нет\ (?:данных|аннотации) | н/д | без\ аннотации | (?:аннотация\ )?отсутствует
      | не\ указан[аоы]? | sem\ resumo | sin\ resumen | pas\ de\ résumé | kein\ abstract
    )\.?[\])>]?\.?""",
    re.I | re.X,
)
# As R, pandas, SQL and spreadsheets spell them. `Na` is a surname and an element.
_MISSING_VALUES = frozenset(
    r"NA N.A. n.a. <NA> NaN nan NaT NULL null None none \N undefined character(0) нет Нет "
    "#N/A #NA #Н/Д".split()
)
_FORMULA_ERRORS = frozenset("#REF! #VALUE! #NAME? #NULL! #DIV/0! #ССЫЛКА! #ЗНАЧ! #ИМЯ?".split())


def is_stated(value: str) -> bool:
    """False for `--`, `[Not Available].` and the like."""
    return len(value) > _LONGEST or bool(_SOMETHING.search(value) and not _PHRASE.fullmatch(value))


def is_missing(value: str) -> bool:
    """Whether a whole field is a program's mark for no value. In a list, `NA` is a keyword."""
    value = value.strip()
    return value in _MISSING_VALUES or value in _FORMULA_ERRORS


def is_formula_error(value: str) -> bool:
    return value.strip() in _FORMULA_ERRORS
