"""The owner's topics, and the papers that each one tags."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from paperkin.store.database import Database

_TAGGED_AT = "tagged_at_revision"


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    terms: str = ""
    """The words that find its papers, in any languages."""
    url: str = ""
    names: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The name for readers of each language that has one of its own."""

    def name_in(self, lang: str) -> str:
        return self.names.get(lang, self.name)


Tagging = tuple[Topic, Mapping[str, float]]
"""A topic, and the score of each of its papers by id."""


def stored_topics(database: Database) -> list[Topic]:
    rows = database.rows("SELECT name, terms, url, names FROM topics ORDER BY number")
    return [Topic(name, terms, url, json.loads(names)) for name, terms, url, names in rows]


def outdated_topics(database: Database) -> list[Topic]:
    """The topics, if the library has changed since they tagged it."""
    current = database.setting(_TAGGED_AT) == str(database.revision().number)
    return [] if current else stored_topics(database)


def replace_topics(database: Database, tagged: Sequence[Tagging]) -> None:
    with database.transaction() as connection:
        connection.execute("DELETE FROM topics")
        for number, (topic, scores) in enumerate(tagged):
            connection.execute(
                "INSERT INTO topics VALUES (?, ?, ?, ?, ?)",
                (number, topic.name, json.dumps(dict(topic.names)), topic.terms, topic.url),
            )
            connection.executemany(
                "INSERT INTO tags SELECT ?, number, ? FROM papers WHERE id = ?",
                ((number, score, paper_id) for paper_id, score in scores.items()),
            )
        connection.execute(
            "INSERT OR REPLACE INTO settings VALUES (?, ?)", (_TAGGED_AT, database.new_revision())
        )


def topic_sizes(database: Database) -> dict[str, int]:
    """How many shown papers each topic tags, in the owner's order."""
    count = """
        SELECT name, (SELECT count(*) FROM tags JOIN papers ON papers.number = paper
                      WHERE topic = topics.number AND hidden = 0)
        FROM topics ORDER BY number"""
    return dict(database.rows(count))


def topics_of(database: Database, ids: Sequence[str]) -> dict[str, list[str]]:
    """The names of each tagged paper's topics, the closest first."""
    rows = database.rows(
        """SELECT id, name
           FROM papers JOIN tags ON paper = papers.number JOIN topics ON topics.number = topic
           WHERE id IN (SELECT value FROM json_each(?)) ORDER BY score DESC, topic""",
        [json.dumps(ids)],
    )
    names: dict[str, list[str]] = {}
    for paper_id, name in rows:
        names.setdefault(paper_id, []).append(name)
    return names
