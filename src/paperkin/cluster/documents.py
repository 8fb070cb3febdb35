"""A paper as a document of the index, and back."""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from paperkin.cluster.authors import author_fields
from paperkin.cluster.bulk import compact_json
from paperkin.cluster.client import Json
from paperkin.cluster.row_bytes import Layout, pack_rows
from paperkin.cluster.schema import digest
from paperkin.overview.keys import doi_key, title_key, url_key
from paperkin.overview.suggestions import spaced_words
from paperkin.papers import Labels, Paper, Text
from paperkin.ranking.bridge.index.rows import Rows
from paperkin.selection import enclosed
from paperkin.text.lookalikes import fold_letters
from paperkin.text.phrases import stretches
from paperkin.text.words import folded_words

# Lucene refuses a term of more than 32,766 bytes.
_TERM_CHARACTERS = 8000


@dataclass(frozen=True)
class Entry:
    """All that is published of one paper."""

    number: int
    paper: Paper
    hidden: bool
    aliases: list[str]
    topics: list[str]
    rows: Rows
    layout: Layout
    labels: Labels
    former_keys: list[str]
    """Of the DOIs and URLs of what was merged into it."""

    @cached_property
    def name(self) -> str:
        """It changes whenever anything in the document would."""
        own = [self.hidden, self.aliases, self.topics, self.labels, self.former_keys]
        facts = compact_json([self._plain, *own])
        return f"{self.number}-{digest(facts.encode() + self._packed)}"

    def document(self) -> Json:
        paper = self.paper
        titles = [text.title for text in paper.texts]
        keys = [
            *(f"id:{paper.id}", doi_key(paper.doi), url_key(paper.url), *map(title_key, titles)),
            *(f"alias:{alias}" for alias in self.aliases),
            *(f"former:{key}" for key in self.former_keys),
        ]
        return {
            "number": self.number,
            "paper": self._plain,
            # Two texts share only their authors' terms, which weigh the same in each.
            "terms": {
                term: weight
                for term, weight in zip(
                    self.rows.terms.tolist(), self.rows.weights.tolist(), strict=True
                )
                if weight
            },
            "rows": b64encode(self._packed).decode(),
            "has_body": any(text.body for text in paper.texts),
            "hidden": self.hidden,
            "keys": [key_term(key) for key in keys if key],
            "lang": paper.lang,
            "languages": [text.lang for text in paper.texts],
            "year": paper.year,
            "venue": _folded(paper.venue),
            "venue_name": paper.venue[:_TERM_CHARACTERS],
            "affiliations": list(map(_folded, paper.affiliations)),
            "titles": list(map(_folded, titles)),
            "topics": self.topics,
            "labels": self.labels,
            "tags": list(map(_folded, self.labels.tags)),
            "collections": [enclosed(path)[:_TERM_CHARACTERS] for path in self.labels.collections],
            **author_fields(paper.authors),
            "title_words": list(map(spaced_words, titles)),
            "phrases": {
                "words": _spaced(part for text in paper.texts for part in stretches(text)),
                "title_words": _spaced(titles),
            },
        }

    @cached_property
    def _plain(self) -> Json:
        return _values(self.paper) | {"texts": list(map(_values, self.paper.texts))}

    @cached_property
    def _packed(self) -> bytes:
        return pack_rows(self.rows, self.layout)


def key_term(key: str) -> str:
    """Of one length, however long an id or an address is."""
    return digest(key.encode(errors="replace"))


def paper_in(found: Json) -> Paper:
    plain = found["_source"]["paper"]
    texts = [Text(**_tupled(text)) for text in plain["texts"]]
    return Paper(**_tupled(plain | {"texts": texts}))


def bytes_in(found: Json, field: str) -> bytes:
    # OpenSearch prints a doc value without the padding.
    return b64decode(found["fields"][field][0] + "==")


def titled_paper(paper_id: str, titles: list[list[str]]) -> Paper:
    """As much of a paper as a point on the map shows."""
    return Paper(paper_id, tuple(Text(lang, title) for lang, title in titles))


def _spaced(parts: Iterable[str]) -> list[str]:
    return [" ".join(folded_words(part)) for part in parts if part]


def _folded(text: str) -> str:
    return fold_letters(text)[:_TERM_CHARACTERS]


def _values(record: Paper | Text) -> Json:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _tupled(values: Json) -> dict[str, Any]:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}
