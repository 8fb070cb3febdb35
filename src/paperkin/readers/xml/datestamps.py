"""Which version holds where OAI-PMH lists a record more than once."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from paperkin.readers.records import Item, Record, Withdrawn


def moment(stated: str) -> str:
    """In UTC and to the second, so that two compare as text. Empty if it is no date."""
    try:
        time = datetime.fromisoformat(stated)
        time = time.astimezone(UTC) if time.tzinfo else time
    except (ValueError, OverflowError):
        return ""
    return time.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def deletions_last(items: Iterable[Item]) -> Iterator[Item]:
    """Without the deletions that are no newer than a live record, wherever in the list that is.

    OJS 3.2 and 3.3 keep the tombstone of an article that was published again.
    """
    live: dict[str, str] = {}
    deletions: list[Withdrawn] = []
    for item in items:
        if isinstance(item, Withdrawn):
            deletions.append(item)
            continue
        if isinstance(item, Record):
            live[item.origin] = max(item.datestamp, live.get(item.origin, ""))
        yield item
    yield from (d for d in deletions if d.origin not in live or d.datestamp > live[d.origin])
