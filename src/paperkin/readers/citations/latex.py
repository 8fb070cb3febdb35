"""The LaTeX in a BibTeX value, as plain text.

pylatexenc is asked about one command or formula at a time. Given a whole value it is slow, takes
a bare `%` for a comment, and drops the text inside commands that it does not know.
"""

import re
from functools import cache, lru_cache
from typing import Any

_LETTER = r"(?:\\[ij]\b\s*+|[^\W\d_])"
_TOKEN = re.compile(
    rf"""
      \\url\{{(?P<address>[^{{}}]*+)\}} | (?P<bare_address>https?://[^\s{{}}\\]++)
    | (?P<dropped>\\(?:href|cite[a-z]*|label|ref|noopsort|selectlanguage|foreignlanguage|textcolor
        |color|hspace|vspace|begin|end|vphantom)\*?(?:\[[^\[\]]*+\])*+\{{[^{{}}]*+\}} | [{{}}])
    | \\(?P<escaped>[%&$\#_{{}}])
    | (?P<formula>\$[^$]{{1,300}}?(?<![\s\\])\$(?!\d) | \\\([^$]{{1,300}}?\\\))
    | (?P<command>
          \\(?:[`'^"~=.]|[bcdHkruv](?![A-Za-z]))\s*+(?:{_LETTER}|\{{\s*+{_LETTER}\s*+\}})
        | \\[A-Za-z]++\s*+ | \\. | ---? | `` | '' | << | >> | ~ )
    """,
    re.X | re.S,
)
_SIGNS = {
    "---": "—", "--": "–", "``": "“", "''": "”", "<<": "«", ">>": "»", "~": " ", r"\-": "",
    "\\\\": " ", "\\\n": " ", r"\par": " ", r"\newline": " ", r"\~": "~", r"\^": "^",
    r"\textbackslash": "\\", r"\textasciitilde": "~", r"\textasciicircum": "^",
    r"\textless": "<", r"\textgreater": ">", r"\textbar": "|", r"\textunderscore": "_",
    r"\textbraceleft": "{", r"\textbraceright": "}", r"\textquotesingle": "'", r"\No": "№",
    r"\textquotedbl": '"', r"\textasciigrave": "`", r"\textnumero": "№", r"\cyrdash": "—",
    r"\LaTeX": "LaTeX", r"\TeX": "TeX", r"\BibTeX": "BibTeX",
}  # fmt: skip
_MARKUP = re.compile(r"[\\$~]|--|``|''|<<|>>")
_BABEL_DASH = re.compile(r'(?<=[\s~])"(?=---)')
_SCRIPT_MARK = re.compile(r"(?<!\\)[_^]")


def from_latex(value: str) -> str:
    if not _MARKUP.search(value):
        return value.replace("{", "").replace("}", "")
    return _TOKEN.sub(_plain, _BABEL_DASH.sub("", value))


def unescape(value: str) -> str:
    """For a URL or a DOI, where `~`, `--` and `%` mean themselves."""
    return re.sub(r"\\([%&$#_~{}])|\\url\b|[{}]", r"\1", value.replace(r"\textunderscore", "_"))


def _plain(token: re.Match[str]) -> str:
    if token["command"]:
        command = token[0].rstrip() if token[0][1:].strip() else token[0]
        return _SIGNS[command] if command in _SIGNS else _converted(command)
    if token["formula"]:
        return _converted(
            _SCRIPT_MARK.sub("", token[0]).replace("%", r"\%").replace("\\\\%", r"\%")
        )
    return token["escaped"] or token["bare_address"] or unescape(token["address"] or "")


@lru_cache(maxsize=4096)
def _converted(latex: str) -> str:
    try:
        text: str = _converter().latex_to_text(latex)
    except Exception:  # pylatexenc fails in many ways on a command that lacks its arguments.
        return re.sub(r"\\[A-Za-z]*|[{}$]", "", latex)
    # What is left of a template whose arguments were not given, such as `%s/%s`, or a bare accent.
    return "" if re.search(r"%[s(]|^ [\u0300-\u036f]", text) else text


@cache
def _converter() -> Any:
    import logging

    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)
    return LatexNodes2Text()
