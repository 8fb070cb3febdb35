import random
from statistics import mean

import pytest
from full_texts import TRANSLATED
from support import read_jsonl

from paperkin import Draft, Library, Paper, Paragraph, Text, UsageError
from paperkin.formats import parse_draft, write_reuse_report


def reused(library, text, **options):
    rows = library.similar_by_paragraph(parse_draft(text), **options)
    return [[hit.id for hit in row if hit.reused] for row in rows]


def test_a_copy_is_marked_and_a_paragraph_on_the_same_subject_is_not(full_texts):
    copied = full_texts.get("pollinators-1").texts[0].abstract
    own = "Farmers who sow flowers hope to attract wild bees. Whether crops gain is still debated."
    own_in_russian = "Фермеры сеют цветы, чтобы привлечь диких пчёл. Польза для урожая пока спорна."
    draft = f"{own} {copied}\n\n{own}\n\n{own_in_russian}"
    assert reused(full_texts, draft) == [["pollinators-1"], [], []]


def test_a_source_deep_in_a_body_comes_first_however_few_hits_are_wanted(full_texts, tmp_path):
    others = [paper for paper in full_texts if paper.id != "pollinators-1"]
    parts = [paper.texts[0].abstract for paper in others if paper.lang == "en"][-12:]
    parts.insert(9, full_texts.get("pollinators-1").texts[0].abstract)
    texts = (
        Text("en", "A thesis", body="\n\n".join(parts)),
        Text("ru", abstract="О пчёлах и цветах."),
    )
    with Library.open(tmp_path) as library:
        library.add(others, Paper("thesis", texts))
        assert reused(library, TRANSLATED, top=1) == [["thesis"]]


def test_a_paragraph_with_no_known_words_has_its_row_and_another_method_is_refused(full_texts):
    assert reused(full_texts, "It is so.\n\nQwfp zxcvb.") == [[], []]
    with pytest.raises(UsageError, match="default method"):
        reused(full_texts, TRANSLATED, method="bm25")


@pytest.mark.parametrize(("lang", "caution"), [("en", "not a finding"), ("ru", "а не вывод")])
def test_the_report_needs_no_other_file_keeps_text_as_text_and_names_no_folder(
    full_texts, lang, caution
):
    markup = "<script>alert(1)</script>"
    glaciers = full_texts.get("notes").texts[0].body.split("\n\n")[1]
    draft = Draft("d", "", (Paragraph(f"{TRANSLATED} {markup}", markup), Paragraph(glaciers)))
    page = write_reuse_report(full_texts.similar_by_paragraph(draft), full_texts.get, markup, lang)
    assert all(words in page for words in (caution, "Bumblebees", "Шмелей", "notes.pdf", "20"))
    assert not any(
        words in page for words in ("<script", "src=", "<link", "url(", "private-folder")
    )


def test_translated_paragraphs_of_a_real_journal_are_found(data, tmp_path):
    """Some of its abstracts were published twice, so a few of the false alarms are true."""
    records = {record["id"]: record for record in read_jsonl(data / "pairs/journal.ru-en.jsonl")}
    originals = random.Random(3).sample([r for r in records.values() if r["lang"] == "ru"], 400)
    unrelated, held = originals[:160], originals[160:]
    english = [" ".join(records[r["mate"]]["abstract"].split()) for r in held[:40] + unrelated]
    with Library.open(tmp_path) as library:
        library.add(Paper(r["id"], (Text("ru", r["title"], r["abstract"]),)) for r in held)
        rows = list(library.similar_by_paragraph(parse_draft("\n\n".join(english))))
    assert len(rows) == 200
    found = [
        row[0] for row, source in zip(rows, held[:40], strict=False) if row[0].id == source["id"]
    ]
    assert len(found) >= 39
    assert sum(hit.reused for hit in found) >= 38
    assert mean(any(hit.reused for hit in row) for row in rows[40:]) <= 0.06
