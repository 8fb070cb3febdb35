import pytest

from paperkin import PaperkinError
from paperkin.terms.glossary import read_glossary

ENTRIES = [
    (("ru", "разметка"), ("en", "annotation")),
    (("ru", "машинный перевод"), ("en", "machine translation")),
]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("разметка\tannotation\nмашинный перевод\tmachine translation\n", "utf-8"),
        ("ru,en\nразметка,annotation\nмашинный перевод,machine translation", "utf-8-sig"),
        (
            "Термины;\nRussian;English\n;\n"
            "разметка;annotation\nмашинный перевод;machine translation",
            "cp1251",
        ),
        (
            "RU\tEN\tnote\r\nразметка\tannotation\tx\r\nмашинный перевод\tmachine translation\r\n",
            "utf-16",
        ),
    ],
)
def test_a_glossary_as_people_save_it(tmp_path, text, encoding):
    (tmp_path / "terms.csv").write_bytes(text.encode(encoding))
    assert read_glossary(tmp_path / "terms.csv") == ENTRIES


@pytest.mark.parametrize("word", ["мёд", "волны", "глубину"])
def test_a_lone_word_in_utf_8_is_not_misread(tmp_path, word):
    (tmp_path / "terms.csv").write_text(f"ru,en\n{word},word\n", "utf-8")
    assert read_glossary(tmp_path / "terms.csv") == [(("ru", word), ("en", "word"))]


def test_three_languages_link_each_to_each(tmp_path):
    (tmp_path / "terms.csv").write_text("ru,en,de\nсон,sleep,Schlaf\nритм,,Rhythmus\n", "utf-8")
    assert len(read_glossary(tmp_path / "terms.csv")) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("разметка\nперевод\n", "needs a term and its translation"),
        ("машинный перевод machine translation\n", "name the languages in a first row"),
        (f"ru,en\nслово,{'word ' * 50}", "line 2: a term is longer"),
    ],
)
def test_an_unclear_glossary_is_refused_by_cause(tmp_path, text, cause):
    (tmp_path / "terms.txt").write_text(text, "utf-8")
    with pytest.raises(PaperkinError, match=cause):
        read_glossary(tmp_path / "terms.txt")
