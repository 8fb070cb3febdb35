"""Queries' hits in the formats that other programs read."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from paperkin.papers import Hit, Paper
from paperkin.results import DraftHit, ParagraphHits, SearchResults
from paperkin.writers.trec import trec_field

Answer = tuple[str, Sequence[Hit]]
"""A query's name and its hits."""
Lookup = Callable[[str], Paper]

_CSV_HEADER = "query rank id score lang title authors venue year doi url because abstract".split()
_CSV_HEADER += ["passage", "page"]
_to_json = json.JSONEncoder(
    ensure_ascii=False,
    default=lambda value: {name: getattr(value, name) for name in value.__dataclass_fields__},
).encode
# JSON allows these raw, but Python's `splitlines` and many editors end a line at them.
_LINE_BREAK = re.compile("[\x85\u2028\u2029]")


def _jsonl(answers: Iterable[Answer], get: Lookup) -> Iterator[str]:
    return map(_answer_line, answers)


def _answer_line(answer: Answer) -> str:
    name, hits = answer
    paragraph = vars(hits) if isinstance(hits, ParagraphHits) else {}
    row: dict[str, object] = {**paragraph, "id": name, "hits": hits}
    if isinstance(hits, SearchResults):
        row["notes"] = hits.notes
    return json_line(row)


def json_line(row: Mapping[str, object]) -> str:
    line = _to_json(row)
    return _LINE_BREAK.sub(lambda sign: f"\\u{ord(sign[0]):04x}", line) + "\n"


def _csv(answers: Iterable[Answer], get: Lookup) -> Iterator[str]:
    from paperkin.writers.csv import csv_header, csv_line

    header = csv_header(_CSV_HEADER)
    for name, hits in answers:
        if header and isinstance(hits, ParagraphHits):
            header = csv_header([*_CSV_HEADER, "key", "cited", "reused", "paragraph"])
        yield header  # Only now, so that a query that fails prints nothing.
        header = ""
        for rank, hit in enumerate(hits, 1):
            paper = get(hit.id)
            found = (name, rank, hit.id, hit.score, hit.lang, hit.title)
            source = ("; ".join(paper.authors), paper.venue, paper.year, paper.doi, paper.url)
            because = "; ".join(map(" ↔ ".join, hit.because))
            passage = (hit.passage.text, hit.passage.page) if hit.passage else ("", None)
            cells = [*found, *source, because, _abstract(paper, hit.title), *passage]
            if isinstance(hit, DraftHit) and isinstance(hits, ParagraphHits):
                cells += [hit.key, hit.cited, hit.reused, hits.text]
            yield csv_line(cells)
    yield header


def _abstract(paper: Paper, title: str) -> str:
    """In the language of the title shown, if there is one in it."""
    texts = sorted(paper.texts, key=lambda text: (not text.abstract, text.title != title))
    return texts[0].abstract


def _trec(answers: Iterable[Answer], get: Lookup) -> Iterator[str]:
    for name, hits in answers:
        for rank, hit in enumerate(hits, 1):
            yield f"{trec_field(name)} Q0 {trec_field(hit.id)} {rank} {hit.score} paperkin\n"


def _bibtex(answers: Iterable[Answer], get: Lookup) -> Iterator[str]:
    from paperkin.writers.bibtex import write_bibtex

    return write_bibtex(_papers(answers, get))


def _ris(answers: Iterable[Answer], get: Lookup) -> Iterator[str]:
    from paperkin.writers.ris import write_ris

    return write_ris(_papers(answers, get))


def _papers(answers: Iterable[Answer], get: Lookup) -> Iterator[Paper]:
    return map(get, dict.fromkeys(hit.id for _, hits in answers for hit in hits))


WRITERS = {"jsonl": _jsonl, "csv": _csv, "bibtex": _bibtex, "ris": _ris, "trec": _trec}
