"""What the site's visitors searched for, as counts by day.

The log is a file of its own, so that no backup outlives `KEPT_DAYS` with it, and so that a visitor
never waits for an import.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import ClassVar, Literal

from paperkin.errors import UnavailableError, UsageError
from paperkin.paths import UserPath, user_path
from paperkin.results import SearchResults

LONGEST_QUERY = 200
"""A longer one is a pasted text, perhaps unpublished."""
MOST_QUERIES_A_DAY = 5000

_WAIT_SECONDS = 1
_TABLE = """CREATE TABLE IF NOT EXISTS searches (
    day TEXT, folded TEXT, text TEXT, searches INTEGER, outcome TEXT, unknown TEXT,
    PRIMARY KEY (day, folded)
) WITHOUT ROWID"""

Outcome = Literal["found", "guesses", "nothing"]


@dataclass(frozen=True, slots=True)
class LoggedQuery:
    """A query, as it was typed and answered the last time."""

    text: str
    searches: int
    outcome: Outcome
    unknown: tuple[str, ...]
    """Its words that were not understood."""
    last_day: date


@dataclass(frozen=True, slots=True)
class SearchReport:
    """Each list has the commonest queries first."""

    searches: int
    commonest: list[LoggedQuery]
    found_nothing: list[LoggedQuery]
    only_guesses: list[LoggedQuery]


class SearchLog:
    """Keeps nothing of who searched, or at what time of day. Threads and processes may share it."""

    KEPT_DAYS: ClassVar[int] = 90

    def __init__(self, folder: UserPath) -> None:
        self._file: Path = user_path(folder) / "searches.sqlite"

    def record(self, text: str, results: SearchResults) -> None:
        """Count one search. Queries that differ only in case and spaces are one."""
        text = " ".join(text.split())
        if not 0 < len(text) <= LONGEST_QUERY or not text.isprintable():
            return
        guessed = any(note.kind == "guessed" for note in results.notes)
        unknown = [w for n in results.notes if n.kind == "unknown" for w in n.typed.split(", ")]
        values = {
            "day": _today().isoformat(),
            "folded": text.casefold(),
            "text": text,
            "outcome": "nothing" if not results else "guesses" if guessed else "found",
            "unknown": json.dumps(unknown, ensure_ascii=False),
            "most": MOST_QUERIES_A_DAY,
        }
        count = """
            INSERT INTO searches SELECT :day, :folded, :text, 1, :outcome, :unknown
            WHERE EXISTS (SELECT 1 FROM searches WHERE day = :day AND folded = :folded)
               OR (SELECT count(*) FROM searches WHERE day = :day) < :most
            ON CONFLICT DO UPDATE
            SET searches = searches + 1, text = :text, outcome = :outcome, unknown = :unknown"""
        with self._opened() as log:
            log.execute(count, values)

    def report(self, *, top: int = 20, days: int = KEPT_DAYS) -> SearchReport:
        """At most `top` queries of each kind, from the last `days` days."""
        if min(top, days) < 1:
            raise UsageError("A report needs at least one query and one day.")
        if not self._file.exists():
            return SearchReport(0, [], [], [])
        # Beside max(), SQLite takes the other columns from the row that has it.
        totals = """SELECT text, sum(searches), outcome, unknown, max(day) FROM searches
                    WHERE day > ? GROUP BY folded ORDER BY 2 DESC, 5 DESC, folded"""
        with self._opened() as log:
            rows = log.execute(totals, [_days_ago(min(days, self.KEPT_DAYS))]).fetchall()

        def queries(*outcomes: Outcome) -> list[LoggedQuery]:
            kept = [row for row in rows if row[2] in outcomes][:top]
            return [
                LoggedQuery(text, count, outcome, (*json.loads(unknown),), date.fromisoformat(day))
                for text, count, outcome, unknown, day in kept
            ]

        commonest = queries("found", "guesses", "nothing")
        searches = sum(row[1] for row in rows)
        return SearchReport(searches, commonest, queries("nothing"), queries("guesses"))

    def expire(self) -> None:
        """Erase what is older than `KEPT_DAYS`, as every other call does too."""
        if self._file.exists():
            with self._opened():
                pass

    def clear(self) -> None:
        self._file.unlink(missing_ok=True)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._file, _WAIT_SECONDS, isolation_level=None)) as log:
                # A count is not worth a visitor's wait for the disk.
                log.execute("PRAGMA synchronous = OFF")
                log.execute("PRAGMA secure_delete = ON")
                log.execute(_TABLE)
                log.execute("DELETE FROM searches WHERE day <= ?", [_days_ago(self.KEPT_DAYS)])
                yield log
        except sqlite3.Error as error:
            raise UnavailableError(
                f"Cannot use the search log {self._file}: {error}. "
                "`paperkin searches --clear` starts it afresh."
            ) from error


def _today() -> date:
    return datetime.now(UTC).date()


def _days_ago(days: int) -> str:
    return (_today() - timedelta(days)).isoformat()
