"""A query's operators. Any string can be parsed: what is no operator is words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_QUOTES = '"“”„«»'
_FIELDS = "author|title|venue|year|lang"
_TOKEN = re.compile(
    rf"""(?P<minus>-(?=[^\W\d_]|[{_QUOTES}(]))?
    (?:(?P<field>(?i:{_FIELDS})):(?=[^\s)])
      # People do put a space after the colon, but so does any title that has one.
      |(?P<spaced>^(?:{_FIELDS})|year(?=:\ [<>=.]*\d)|lang(?=:\ [a-z]{{2}}\b)):\ (?=[^\s)]))?
    (?:(?P<opening>\()
      |[{_QUOTES}](?=\S)(?P<phrase>[^{_QUOTES}]*)[{_QUOTES}](?!\w)
      |(?P<closing>\))
      |(?P<word>[^\s()]+))""",
    re.VERBOSE,
)
_SIGN_OF_OPERATOR = re.compile(rf"[{_QUOTES}:]|(?<![^\s(])-|OR|NOT|AND")
_CONNECTIVES = ("OR", "AND", "NOT")


class Operand(NamedTuple):
    text: str
    start: int
    """Where the text stands in the query."""
    field: str = ""
    is_quoted: bool = False
    is_negated: bool = False

    @property
    def is_bare(self) -> bool:
        return not (self.field or self.is_quoted or self.is_negated)

    @property
    def is_ranked(self) -> bool:
        return self.field in ("", "title") and not self.is_negated


class Parsed(NamedTuple):
    loose: list[Operand]
    """Words that rank papers, and that a paper need not have."""
    clauses: list[list[Operand]]
    """A result meets at least one operand of each."""

    @property
    def operands(self) -> list[Operand]:
        """Those of the clauses."""
        return [operand for clause in self.clauses for operand in clause]

    @property
    def ranked(self) -> list[Operand]:
        """What papers are ranked by, in the order typed."""
        wanted = (operand for operand in self.operands if operand.is_ranked)
        return sorted((*self.loose, *wanted), key=lambda operand: operand.start)


def without_operators(text: str) -> Parsed:
    return Parsed([Operand(text, 0)], [])


def parse(text: str) -> Parsed:
    """`OR` binds tighter than `AND` or a space, as in web search."""
    if not _SIGN_OF_OPERATOR.search(text):
        return without_operators(text)
    groups: list[list[Operand]] = []
    required: set[int] = set()
    for connective, operand in _joined(list(_operands(text))):
        if connective == "OR":
            groups[-1].append(operand)
        else:
            groups.append([operand])
        if connective == "AND":
            required |= {len(groups) - 2, len(groups) - 1}
        if connective == "OR" or not operand.is_bare:
            required.add(len(groups) - 1)
    if not required:
        return without_operators(text)
    loose = [group[0] for place, group in enumerate(groups) if place not in required]
    return Parsed(loose, [groups[place] for place in sorted(required)])


def _operands(text: str) -> Iterator[Operand]:
    """`NOT`, `-` and a field apply to the next operand, or to each one in the next brackets."""
    tokens = list(_TOKEN.finditer(text))
    last_closing = text.rfind(")")
    brackets = [("", False)]
    follows_not = False
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token[0] == "NOT" and following and following[0] not in (*_CONNECTIVES, ")"):
            follows_not = True
            continue
        outer_field, is_outer_negated = brackets[-1]
        field = (token["field"] or token["spaced"] or outer_field).lower()
        is_negated = is_outer_negated or follows_not or bool(token["minus"])
        follows_not = False
        if token["opening"]:
            brackets.append((field, is_negated) if token.end() < last_closing else brackets[-1])
        elif token["closing"]:
            del brackets[max(len(brackets) - 1, 1) :]
        elif token[0] in _CONNECTIVES:
            if not is_outer_negated:  # Neither this nor that: each is left out on its own.
                yield Operand(token[0], token.start())
        else:
            part = "word" if token["phrase"] is None else "phrase"
            if any(map(str.isalnum, token[part])):
                yield Operand(token[part], token.start(part), field, part == "phrase", is_negated)


def _joined(operands: list[Operand]) -> Iterator[tuple[str, Operand]]:
    """Each operand, after the connective that ties it to the one before. A stray one is a word."""
    connective = ""
    for place, operand in enumerate(operands):
        is_between = 0 < place < len(operands) - 1 and not connective
        if is_between and operand.is_bare and operand.text in ("OR", "AND"):
            connective = operand.text
        else:
            yield connective, operand
            connective = ""
