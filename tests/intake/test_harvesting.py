import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from oai_server import Repository, dc
from support import counts

from paperkin import PaperkinError
from paperkin.readers.harvest import requests as harvest_requests

WEB_PAGE = (200, {}, "<!DOCTYPE html><html><body><p>Database error<br></body></html>")


@pytest.fixture
def pauses(monkeypatch):
    """The waits that the harvester asks for, which then take no time."""
    asked = []
    clock = SimpleNamespace(sleep=asked.append, time=time.time, monotonic=time.monotonic)
    monkeypatch.setattr(harvest_requests, "time", clock)
    return asked


@pytest.fixture
def journal(pauses):
    with Repository() as repository:
        for number in range(1, 6):
            repository.publish(number, dc("title", f"Paper number {number}"))
        repository.now = "2024-02-01T10:00:00Z"
        yield repository


def article(number):
    return f"oai:ojs.example.org:article/{number}"


def test_follows_tokens_to_the_empty_last_one(library, journal):
    assert counts(library.add(journal.url)) == {"added": 5}
    assert len(journal.requests) == 3


def test_a_bilingual_ojs_record_is_one_paper(library, journal):
    journal.publish(
        1,
        dc("title", "Разметка семантических ролей", "ru-RU"),
        dc("title", "Semantic role labelling", "en-US"),
        dc("creator", "Сёмин, Павел", "ru"),
        dc("creator", "Syomin, Pavel", "en"),
        dc("source", "10.1000/issue.1"),
        dc("language", "rus"),
    )
    library.add(journal.url)
    paper = library.get(article(1))
    assert [text.lang for text in paper.texts] == ["ru", "en"]
    assert (paper.authors, paper.doi) == (("Сёмин, Павел",), "")


@pytest.mark.parametrize("seconds", [True, False])
def test_a_second_run_fetches_only_changes(library, journal, seconds):
    journal.counts_seconds = seconds
    library.add(journal.url)
    journal.now = "2024-03-01T10:00:00Z"
    journal.publish(1, dc("title", "A wholly new name"))
    journal.publish(2)
    journal.publish(6, dc("title", "Paper number 6"))
    journal.requests.clear()
    assert counts(library.add(journal.url)) == {"updated": 1, "withdrawn": 1, "added": 1}
    assert journal.requests[0]["from"] == "2024-01-24"
    assert [paper.id for paper in library] == [article(n) for n in (1, 3, 4, 5, 6)]
    assert library.get(article(1)).title == "A wholly new name"


def test_no_changes_is_no_failure(library, journal):
    library.add(journal.url)
    assert library.add(journal.url).read == 0


def test_a_repository_that_refuses_its_own_granularity_is_asked_by_day(library, journal):
    journal.faults[1] = ["badArgument"]
    library.add(f"{journal.url}?from=2024-02-01T10:00:00Z")
    assert journal.requests[-1]["from"] == "2024-02-01"


@pytest.mark.parametrize(
    "fault",
    [
        WEB_PAGE,
        (502, {}, "Bad Gateway"),
        (200, {}, "<OAI-PMH><ListRecords><record>"),
        (200, {"Content-Length": 999}, "<OAI-PMH>"),
        (200, {}, ""),
        "hang",
    ],
)
def test_a_passing_fault_is_retried(library, journal, pauses, monkeypatch, fault):
    if fault == "hang":
        monkeypatch.setattr(harvest_requests, "TIMEOUT_SECONDS", 1)
    journal.faults[2] = [fault, fault]
    assert counts(library.add(journal.url)) == {"added": 5}
    assert pauses == [1, 2]


def test_waits_as_long_as_the_repository_asks(library, journal, pauses):
    waits = ["20"] * 6 + [formatdate(time.time() + 120, usegmt=True)]
    journal.faults[2] = [(503, {"Retry-After": wait}, "") for wait in waits]
    assert counts(library.add(journal.url)) == {"added": 5}
    assert pauses == [20] * 6 + [pytest.approx(120, abs=30)]


def test_does_not_wait_a_day(library, journal, pauses):
    journal.faults[1] = [(503, {"Retry-After": "86400"}, "")]
    with pytest.raises(PaperkinError, match=r"HTTP 503.*86,400 s"):
        library.add(journal.url)
    assert pauses == []


def test_an_expired_token_starts_the_list_again(library, journal):
    journal.faults[3] = ["badResumptionToken"]
    report = library.add(journal.url)
    assert counts(report) == {"added": 5}
    assert "expired" in report.warnings[0]


def test_tokens_that_always_expire_end_the_harvest(library, journal):
    journal.faults[2] = ["badResumptionToken"] * 99
    with pytest.raises(PaperkinError, match="badResumptionToken"):
        library.add(journal.url)
    assert len(library) == 2


def test_pages_in_a_circle_end_the_harvest(library, journal):
    journal.faults[2] = [journal.answer({})] * 99
    with pytest.raises(PaperkinError, match="circle"):
        library.add(journal.url)


def test_a_web_page_as_page_180_is_retried_then_reported(library, journal, pauses):
    journal.page_size = 1
    for number in range(1, 183):
        journal.publish(number, dc("title", f"Paper number {number}"))
    journal.now = "2024-03-01T10:00:00Z"
    journal.faults[180] = [WEB_PAGE] * 5
    with pytest.raises(PaperkinError, match=r"page 180: .*web page.*5 attempts") as raised:
        library.add(journal.url)
    assert counts(raised.value.report) == {"added": 179}
    assert len(pauses) == 4
    assert library.search("paper", top=200)[178]
    # The mark has not moved, so the next run gets the rest.
    assert counts(library.add(journal.url)) == {"unchanged": 179, "added": 3}


def test_a_page_past_the_limit_is_refused(library, journal, monkeypatch):
    monkeypatch.setattr(harvest_requests, "MAX_PAGE_BYTES", 100)
    with pytest.raises(PaperkinError, match="past the limit"):
        library.add(journal.url)


def test_a_control_character_is_repaired_and_reported(library, journal):
    journal.publish(3, dc("title", "Pasted\x0bfrom a word processor"))
    assert "page 2: repaired" in library.add(journal.url).warnings[0]
    assert library.get(article(3)).title == "Pasted from a word processor"


def test_a_wrong_address_fails_at_once(library, journal, pauses):
    journal.faults[1] = [(404, {}, WEB_PAGE[2])]
    with pytest.raises(PaperkinError, match=r"HTTP 404.*ends in /oai"):
        library.add(journal.url)
    assert pauses == []


def test_each_set_has_its_own_mark(library, journal):
    journal.publish(6, dc("title", "A review"), set_spec="journal:REV")
    journal.now = "2024-03-01T10:00:00Z"
    assert counts(library.add(journal.url, sets=["journal:REV"])) == {"added": 1}
    pasted = f"{journal.url}?verb=ListRecords&metadataPrefix=oai_dc&set=journal:ART"
    assert counts(library.add(pasted)) == {"added": 5}
    assert library.add(journal.url, sets=["journal:ART", "journal:REV"]).read == 0
    assert "empty or unknown" in library.add(journal.url, sets=["typo"]).warnings[0]


def test_a_date_in_the_address_harvests_everything_again(library, journal):
    library.add(journal.url)
    library.remove(article(1))
    assert counts(library.add(f"{journal.url}?from=1900-01-01")) == {"added": 1, "unchanged": 4}


def test_journals_that_share_identifiers_keep_their_own_papers(library, journal):
    with Repository() as other:
        other.publish(1, dc("title", "Another journal's paper"))
        other.publish(2)
        assert counts(library.add(journal.url, other.url)) == {"added": 6}


def test_hiding_survives_an_update_a_withdrawal_and_a_return(library, journal):
    library.add(journal.url)
    library.hide(article(1))
    for elements in ([dc("title", "Editorial one")], [], [dc("title", "Editorial two")]):
        journal.publish(1, *elements)
        library.add(journal.url)
        assert library.search("editorial") == []
    assert library.get(article(1)).title == "Editorial two"


def test_a_withdrawal_takes_only_its_own_record(library, journal):
    doi = dc("identifier", "10.1000/1")
    journal.publish(1, dc("title", "Semantic roles"), doi)
    journal.publish(2, dc("title", "Семантические роли"), doi)
    assert counts(library.add(journal.url)) == {"added": 4, "merged": 1}
    journal.publish(2)
    library.add(journal.url)
    assert [text.lang for text in library.get(article(1)).texts] == ["en"]


def test_a_partial_harvest_prints_its_counts_and_fails(paperkin, journal):
    journal.faults[2] = [(410, {}, "Gone")]
    done = paperkin("add", journal.url, status=1)
    assert "2 added" in done.stdout
    assert "page 2: HTTP 410" in done.stderr
