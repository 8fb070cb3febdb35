"""Rows of results as text."""

import json
from collections.abc import Sequence
from typing import Any

from paperkin.lab.evaluation.trials import Row
from paperkin.writers.csv import csv_header, csv_line

_WIDEST_PADDED = 40


def cell(column: str, value: Any) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:.3f}" if column.startswith("alpha") else f"{value:.2f}"
    return str(value)


def markdown(rows: Sequence[Row]) -> str:
    """Aligned, so that it reads as well in a terminal as in a document."""
    names = dict.fromkeys(name for row in rows for name in row)
    columns = []
    for name in names:
        cells = [name, *(cell(name, row.get(name)) for row in rows)]
        width = max(3, *(len(text) for text in cells if len(text) <= _WIDEST_PADDED))
        is_text = any(isinstance(row.get(name), str) for row in rows)
        head, *body = (text.ljust(width) if is_text else text.rjust(width) for text in cells)
        columns.append([head, "-" * width if is_text else "-" * (width - 1) + ":", *body])
    return "".join(f"| {' | '.join(line)} |\n" for line in zip(*columns, strict=True))


def jsonl(rows: Sequence[Row]) -> str:
    rounded = ({k: round(v, 6) if isinstance(v, float) else v for k, v in r.items()} for r in rows)
    return "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rounded)


def csv(rows: Sequence[Row]) -> str:
    names = list(dict.fromkeys(name for row in rows for name in row))
    return csv_header(names) + "".join(csv_line([row.get(name) for name in names]) for row in rows)


WRITERS = {"table": markdown, "jsonl": jsonl, "csv": csv}
