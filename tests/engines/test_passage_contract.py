import pytest
from full_texts import SECRET, TRANSLATED, marked

from paperkin import Filter, Library, NotFoundError, Paper, Text, UsageError
from paperkin.formats import parse_draft


@pytest.fixture(scope="module")
def finder(full_texts, serve):
    return serve(full_texts, "full-texts").finder


def test_a_translation_is_marked_and_glossed_on_its_page(finder):
    hit = next(h for h in finder.search("распознавание речи", lang="en") if h.id == "notes")
    assert (hit.passage.field, hit.passage.lang, hit.passage.page) == ("body", "en", 2)
    assert hit.passage.text.startswith(SECRET)
    assert " ".join(words for words, _ in marked(hit.passage)) == "speech recognition"
    assert all("распознавание" in gloss or "реч" in gloss for _, gloss in marked(hit.passage))
    assert (hit.passage.file or "").endswith("notes.pdf") == isinstance(finder, Library)


def test_a_paragraph_over_two_pages_is_on_the_page_of_its_marks(finder):
    first, second = (finder.search(word)[0].passage for word in ("Alps", "vineyards"))
    assert (first.text, first.page, second.page) == (second.text, 1, 2)


def test_a_paper_in_two_languages_is_quoted_in_the_querys(finder):
    [english], [russian] = (finder.search(words, top=1) for words in ("eruption", "извержение"))
    assert (english.id, english.authors, english.year) == ("both", ("Ivanov, I.",), 2001)
    assert (english.passage.lang, russian.passage.lang) == ("en", "ru")
    assert (marked(english.passage)[0], marked(russian.passage)[0]) == (
        ("eruption", ""),
        ("Извержение", ""),
    )


def test_every_kind_of_list_has_passages_unless_they_are_declined(finder):
    lists = finder.similar("sleep-1"), finder.search("", where=Filter(year_from=2001))
    assert [sum(bool(hit.passage.text) for hit in hits) for hits in lists] == [10, 10]
    assert all(hit.passage.marks for hit in lists[0][:3])
    assert {hit.passage for hit in finder.search("sleep", passages=False)} == {None}


def test_searching_in_a_paper_lists_its_passages(finder):
    hits = finder.search_in("notes", "exoplanets around a dwarf, and glaciers")
    assert [(hit.id, hit.passage.page) for hit in hits[:2]] == [("notes", 3), ("notes", 1)]
    assert 1 > hits[0].score > hits[1].score > 0
    assert (
        finder.search_in("notes", "exoplanets around a dwarf, and glaciers", offset=1) == hits[1:]
    )
    assert finder.search_in("notes", "sonnet") == []
    with pytest.raises(NotFoundError):
        finder.search_in("nobody", "ice")
    with pytest.raises(UsageError):
        finder.search_in("notes", " ")


def test_a_public_view_quotes_no_body_even_one_that_is_cached(finder):
    assert SECRET in finder.search(SECRET)[0].passage.text
    public = finder.public_view()
    hits = [*public.search(SECRET), *public.search_in("notes", f"{SECRET} experiments")]
    hits += next(public.similar_by_paragraph(parse_draft(f"{SECRET} and speech recognition.")))
    assert {hit.passage.field for hit in hits if hit.id == "notes"} == {"abstract"}
    passage = finder.public_view(full_text=True).search(SECRET)[0].passage
    assert (passage.field, passage.page, passage.file) == ("body", 2, None)


def test_each_paragraph_gets_its_own_papers_and_a_translation_is_marked(finder):
    draft = parse_draft(f"An eruption covers a town with ash [@ivanov2001].\n\n{TRANSLATED}")
    cited, translated = finder.similar_by_paragraph(draft, top=2)
    assert (cited[0].key, cited[0].cited) == ("ivanov2001", True)
    assert [(h.cited, h.reused) for h in translated] == [(False, True), (False, False)]
    assert (translated.id, translated.lang, translated[0].id) == ("draft:2", "ru", "pollinators-1")
    pairs = {pair.draft.split()[0]: pair.source.split()[0] for pair in translated[0].sentences}
    assert pairs == {"Мы": "We", "Шмелей": "Bumblebees", "Лучшее": "Better"}


def test_a_changed_body_is_quoted_as_it_is_now(tmp_path, serve):
    with Library.open(tmp_path) as library:
        for body in ("Bees dance.", "Bees sleep."):
            library.add(Paper("a", (Text("en", "Insects", body=body),)))
            assert serve(library, "changing-body").finder.search("bees")[0].passage.text == body
