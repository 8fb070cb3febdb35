import pytest
from reading import items_in, papers_in, papers_of, titles

from paperkin.papers import Skipped
from paperkin.readers.records import Notice

GOOD = "@article{%s,\n  title = {%s}\n}\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.bib"


@pytest.mark.parametrize(
    "broken",
    [
        "@article{bad,\n  title = {Never {closed},\n  year = 2020\n",
        '@article{bad,\n  title = "Never closed,\n  year = 2020\n}\n',
        "@article{bad,\n  title = {No comma}\n  year = {2020}\n}\n",
        "@article{bad,\n  title {No sign},\n  year = {2020}\n}\n",
        "@article{bad,\n  title = {" + "{" * 200 + "}" * 200 + "}\n}\n",
        "article{bad,\n  title = {No at sign}\n}\n",
        "@article bad,\n  title = {No brace}\n}\n",
    ],
)
def test_a_broken_entry_is_named_by_line_and_its_neighbours_are_kept(path, broken):
    items = items_in(path, GOOD % ("a", "First") + broken + GOOD % ("b", "Last"))
    assert [type(item) is Skipped for item in items] == [False, True, False]
    assert titles(papers_of(items)) == ["First", "Last"]
    assert items[1].place == f"{path}, line 4"


def test_fields_cut_off_by_a_spare_brace_are_reported(path):
    _, notice = items_in(path, "@article{a,\n title = {Early}},\n year = {2020}\n}\n")
    assert isinstance(notice, Notice)


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        ("gains 5% on {BLEU}", "gains 5% on BLEU"),
        (r"5\% \& \$3 a\_b", "5% & $3 a_b"),
        (r"G{\"o}del, \'{e}t\'e, \c{c}a, \v Capek", "Gödel, été, ça, Čapek"),
        (r"na\"\i ve, {\ss}", "naïve, ß"),
        (r"\emph{in} {\it vivo} \textbf{and} \unknown{more}", "in vivo and more"),
        (r"see \href{http://a.org/~b}{this}", "see this"),
        (r"\url{http://a.org/~b_c%20--d}", "http://a.org/~b_c%20--d"),
        (r"http://a.org/\textasciitilde{}b http://a.org/~c", "http://a.org/~b http://a.org/~c"),
        (r"$\alpha$-helix, H$_2$O, $x<y$", "α-helix, H2O, x<y"),
        ("from $5 to $10", "from $5 to $10"),
        (r"a~b -- c --- ``d'' <<e>> \cite{f}", "a b – c — “d” «e»"),
        (r"{\CYRM}{\cyri}{\cyrr}", "Мир"),
        (r"{\textless}p{\textgreater}Tagged{\textless}/p{\textgreater}", "Tagged"),
    ],
)  # fmt: skip
def test_latex_becomes_text(path, latex, plain):
    [paper] = papers_in(path, f"@article{{a, abstract = {{{latex}}}}}")
    assert paper.texts[0].abstract == plain


def test_strings_and_crossrefs_are_resolved(path):
    paper, volume = papers_in(
        path,
        """@STRING{Acl = "ACL"} @string{proc = "Proceedings of " # acl}
        @InProceedings(Own:key, TITLE = "On " # ACL # { \\# 1}, crossref = {vol}, pages = {1--9},
          % a comment
          author = {Doe, Jane and {Smith and Sons} and others},
          %note = {left out},
        )
        @proceedings{vol, title = proc, year = 2020, doi = {10.1234/volume},
          crossref = {own:key}}""",
    )
    assert (paper.title, paper.venue, paper.year) == ("On ACL # 1", "Proceedings of ACL", 2020)
    assert (paper.doi, volume.doi) == ("", "10.1234/volume")
    assert paper.authors == ("Doe, Jane", "Smith and Sons")
    assert paper.citation == {"key": "Own:key", "type": "inproceedings", "pages": "1-9"}


def test_biblatex_names_and_translations(path):
    [paper] = papers_in(
        path,
        """@article{a, title = {Разметка}, subtitle = {опыт}, title-en = {Markup}, date = {2021-03},
        journaltitle = {Вестник}, url = {https://doi.org/10.1234/a\\_b}, keywords = {корпус,
        разметка текста}}""",
    )
    assert [(text.lang, text.title) for text in paper.texts] == [
        ("ru", "Разметка: опыт"),
        ("en", "Markup"),
    ]
    assert (paper.venue, paper.year, paper.doi) == ("Вестник", 2021, "10.1234/a_b")
    assert paper.texts[0].keywords == ("корпус", "разметка текста")


@pytest.mark.parametrize(
    "names", ["Иванов И.И.|Петров П.П.", "Doe, J. R.|Roe, R.", "St. John, J. R.", "Doe, Jr., J."]
)
def test_authors_typed_with_commas(path, names):
    [paper] = papers_in(
        path, f"@article{{a, title = {{T}}, author = {{{names.replace('|', ', ')}}}}}"
    )
    assert paper.authors == tuple(names.split("|"))


def test_repeated_keys_and_fields_lose_nothing(path):
    twice = "@article{a, title = {Two}, keywords = {x}, keywords = {y}}"
    first, second = papers_in(path, GOOD % ("a", "One") + twice)
    assert (first.title, second.title, second.texts[0].keywords) == ("One", "Two", ("x", "y"))


def test_english_declared_as_russian_is_english(path):
    [paper] = papers_in(path, "@article{a, title = {Open data in geography}, language = {ru}}")
    assert paper.lang == "en"


def test_strings_that_double_are_stopped(path):
    doubling = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    items = items_in(path, '@string{s0 = "laugh"}\n' + doubling + GOOD % ("a", "Kept"))
    assert "expands past the limit" in items[0].reason
    assert titles(papers_of(items)) == ["Kept"]


def test_an_odd_entry_on_one_line_is_read_or_reported(tmp_path):
    content = "@ misc {a, title={One}}\n% A note, of mine\n@misc{c, title={Two}}\n"
    items = items_in(tmp_path / "a.bib", content + "misc{d, title={Three}}\n")
    assert titles(papers_of(items)) == ["One", "Two"]
    assert items[-1].place.endswith("line 4")
    assert "does not start with" in items[-1].reason
