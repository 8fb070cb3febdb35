from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from paperkin import Hit, Library, SearchLog, SearchNote, SearchResults, UnavailableError
from paperkin.store import search_log

DAY = date(2024, 3, 1)
HIT = Hit("bees-1", 1.0, "en", "Bees")
FOUND, NOTHING = SearchResults([HIT]), SearchResults([], [SearchNote("unknown", "zzz, qqq")])
GUESSES = SearchResults([HIT], [SearchNote("guessed")])


@pytest.fixture
def on_day(monkeypatch):
    def on_day(number):
        monkeypatch.setattr(search_log, "_today", lambda: DAY + timedelta(number))

    on_day(0)
    return on_day


def counts(queries):
    return [(query.text, query.searches) for query in queries]


def test_a_report_lists_each_query_by_its_latest_outcome(tmp_path, on_day):
    log = SearchLog(tmp_path)
    for text, results in [("ПЧЁЛЫ", NOTHING), ("zzz qqq", NOTHING), ("шмель", GUESSES)]:
        log.record(text, results)
    on_day(1)
    log.record(" пчёлы\n", FOUND)
    report = log.report(top=1)
    assert (report.searches, counts(report.commonest)) == (4, [("пчёлы", 2)])
    assert counts(report.only_guesses) == [("шмель", 1)]
    assert [(q.text, q.unknown, q.last_day) for q in report.found_nothing] == [
        ("zzz qqq", ("zzz", "qqq"), DAY)
    ]
    assert log.report(days=1).searches == 1


def test_an_old_query_leaves_the_file_and_is_in_no_backup(tmp_path, on_day):
    with Library.open(tmp_path / "library") as library:
        library.searches.record("a private matter", FOUND)
        library.backup(tmp_path / "backup")
        for day, copies in [(SearchLog.KEPT_DAYS - 1, 1), (SearchLog.KEPT_DAYS, 0)]:
            on_day(day)
            library.searches.expire()
            files = filter(lambda path: path.is_file(), tmp_path.rglob("*"))
            assert sum(b"private matter" in path.read_bytes() for path in files) == copies


def test_pasted_texts_and_a_flood_of_queries_are_not_kept(tmp_path, on_day, monkeypatch):
    monkeypatch.setattr(search_log, "MOST_QUERIES_A_DAY", 2)
    log = SearchLog(tmp_path)
    for text in ["", "draft " * 50, "\x1b[2J", "a", "b", "c", "b"]:
        log.record(text, FOUND)
    assert counts(log.report().commonest) == [("b", 2), ("a", 1)]


def test_threads_lose_no_count(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: SearchLog(tmp_path).record("bees", FOUND), range(20)))
    assert SearchLog(tmp_path).report().searches == 20


def test_a_damaged_log_is_named_and_can_be_cleared(tmp_path):
    (tmp_path / "searches.sqlite").write_text("not a database " * 20, encoding="ascii")
    log = SearchLog(tmp_path)
    with pytest.raises(UnavailableError, match="searches --clear"):
        log.report()
    log.clear()
    assert (log.report().searches, list(tmp_path.iterdir())) == (0, [])
