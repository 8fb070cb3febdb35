"""Precision and agreement from raters' counts of relevant results, as the study collected them."""

from pathlib import Path

from paperkin.lab.evaluation.agreement import Level, krippendorff_alpha
from paperkin.lab.evaluation.trials import Row
from paperkin.lab.files.count_table import read_counts


def rate(path: Path, out_of: int, level: Level) -> Row:
    """`out_of` is how many results each count was made among."""
    table = read_counts(path, out_of)
    counts = [count for row in table for count in row if count is not None]
    return {
        "precision": 100 * sum(counts) / (out_of * len(counts)),
        "alpha": krippendorff_alpha(table, level),
        "level": level,
        "targets": len(table),
        "ratings": len(counts),
    }
