"""The tags and collections that records came with."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate

from paperkin.papers import Labels
from paperkin.store.database import Database


def save_labels(database: Database, paper: int, position: int, labels: Labels) -> None:
    for kind, names in labels._asdict().items():
        for name in names:
            database.rows("INSERT INTO labels VALUES (?, ?, ?, ?)", [paper, position, kind, name])


def record_labels(database: Database, paper: int, position: int) -> Labels:
    own = "SELECT kind, name FROM labels WHERE paper = ? AND position = ?"
    return _gathered(database.rows(own, [paper, position]))


def paper_labels(database: Database, numbers: range) -> dict[int, Labels]:
    """For those of the papers that have any, the labels of all their records."""
    among = "SELECT paper, kind, name FROM labels WHERE paper >= ? AND paper < ?"
    rows = defaultdict(list)
    for paper, kind, name in database.rows(among, [numbers.start, numbers.stop]):
        rows[paper].append((kind, name))
    return {paper: _gathered(own) for paper, own in rows.items()}


def label_sizes(database: Database) -> tuple[dict[str, int], dict[str, int]]:
    """How many shown papers have each tag, commonest first, and lie within each collection."""
    shown = "SELECT paper, kind, name FROM labels JOIN papers ON number = paper WHERE hidden = 0"
    tagged: set[tuple[str, int]] = set()
    filed: set[tuple[str, int]] = set()
    for paper, kind, name in database.rows(shown):
        if kind == "tags":
            tagged.add((name, paper))
        else:
            filed.update((path, paper) for path in accumulate(name.split("/"), "{}/{}".format))
    tags, collections = (Counter(name for name, _ in sorted(each)) for each in (tagged, filed))
    by_path = sorted(collections.items(), key=lambda pair: pair[0].casefold().split("/"))
    return dict(tags.most_common()), dict(by_path)


def _gathered(rows: Iterable[tuple[str, str]]) -> Labels:
    pairs = sorted(set(rows))
    return Labels(*(tuple(name for of, name in pairs if of == kind) for kind in Labels._fields))
