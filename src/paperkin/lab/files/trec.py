"""TREC's files of judgements (qrels) and of rankings (runs)."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from paperkin.errors import UnreadableError
from paperkin.readers.tables.plain_table import parse_number, read_table


def read_qrels(path: Path) -> dict[str, dict[str, float]]:
    """Each query's grades by paper. A pair that is graded twice keeps its higher grade."""
    qrels: dict[str, dict[str, float]] = defaultdict(dict)
    for cells, grade in _rows(path, (3, 4), -1, "QUERY 0 PAPER GRADE"):
        grades = qrels[cells[0]]
        grades[cells[-2]] = max(grade, grades.get(cells[-2], grade))
    return dict(qrels)


def read_run(path: Path) -> dict[str, list[str]]:
    """Each query's papers as trec_eval orders them: by score, and then by id, both descending."""
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    for cells, score in _rows(path, (6,), -2, "QUERY Q0 PAPER RANK SCORE NAME"):
        scores[cells[0]][cells[2]] = score
    return {
        query: [paper for _, paper in sorted(((s, p) for p, s in scored.items()), reverse=True)]
        for query, scored in scores.items()
    }


def _rows(
    path: Path, widths: tuple[int, ...], numeric: int, shape: str
) -> Iterator[tuple[list[str], float]]:
    """Each row with its number in the `numeric` column. Lines without numbers may come first."""
    started = False
    for number, cells in read_table(path, spaced=True):
        value = parse_number(cells[numeric]) if len(cells) in widths else None
        if value is not None:
            started = True
            yield cells, value
        elif started or any(parse_number(cell) is not None for cell in cells):
            raise UnreadableError(f"{path}, line {number}: a line should be `{shape}`.")
    if not started:
        raise UnreadableError(f"{path} has no line of the form `{shape}`.")
