"""JSON Lines, the one format that `add` reads back without loss."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from paperkin.papers import Paper, Text

_to_json = json.JSONEncoder(ensure_ascii=False).encode


def write_jsonl(papers: Iterable[Paper]) -> Iterator[str]:
    return (f"{_to_json(as_record(paper))}\n" for paper in papers)


def as_record(paper: Paper) -> dict[str, Any]:
    """The paper's fields in its main language, and all its languages under `texts`."""
    return {
        "id": paper.id,
        "lang": paper.lang,
        **_parts(paper.texts[0]),
        "authors": list(paper.authors),
        "affiliations": list(paper.affiliations),
        "venue": paper.venue,
        "year": paper.year,
        "doi": paper.doi,
        "url": paper.url,
        "citation": dict(paper.citation),
        "texts": {text.lang: _parts(text) for text in paper.texts},
    }


def _parts(text: Text) -> dict[str, Any]:
    return {
        "title": text.title,
        "abstract": text.abstract,
        "body": text.body,
        "keywords": list(text.keywords),
        **({"page_starts": list(text.page_starts)} if text.page_starts else {}),
    }
