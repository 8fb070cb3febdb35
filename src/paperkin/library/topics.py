"""`Library.topics`."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator

from paperkin.errors import UsageError
from paperkin.paths import UserPath, user_path
from paperkin.store.topics import Topic, stored_topics, topic_sizes
from paperkin.topics.topic_file import read_topics
from paperkin.workspace import Workspace


class Topics:
    """The owner's topics, which tag papers in every language."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def __iter__(self) -> Iterator[Topic]:
        return iter(stored_topics(self._workspace.database))

    def replace(self, topics: UserPath | Iterable[Topic]) -> None:
        """Tag the papers by these topics, or by those of a CSV or TSV file, and by no others."""
        if isinstance(topics, str | os.PathLike):
            topics = read_topics(user_path(topics))
        listed = list(topics)
        for name, count in Counter(topic.name for topic in listed).items():
            if count > 1:
                raise UsageError(f"Two topics are named {name!r}.")
        self._workspace.tag(listed)

    def counts(self) -> dict[str, int]:
        """How many shown papers each topic tags."""
        return topic_sizes(self._workspace.database)
