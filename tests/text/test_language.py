import pytest

from paperkin import Paper, Text
from paperkin.text.language import detect_language, settle_languages
from paperkin.text.language_codes import language_code

ENGLISH = "We describe a parser that learns from the errors of its users, and evaluate it."
RUSSIAN = "Мы описываем анализатор, который учится на ошибках пользователей."


@pytest.mark.parametrize(
    ("text", "declared", "known", "expected"),
    [
        ("разметка семантических ролей", "", (), "ru"),
        ("semantic role labelling", "", (), "en"),
        ("МОДЕЛЬ BERT 2019", "", (), "ru"),
        ("Синтаксичний аналіз українських речень", "", ("ru",), "uk"),
        ("Nous présentons une analyse des erreurs de traduction", "", ("en",), "fr"),
        ("gravidez na adolescência", "", ("en", "pt"), "pt"),
        ("基于神经网络的机器翻译", "", (), "zh"),
        ("機械翻訳についての研究", "", (), "ja"),
        (ENGLISH, "ru", (), "en"),
        (ENGLISH, "de", (), "en"),
        (RUSSIAN, "en", (), "ru"),
        ("Maschinelles Lernen", "de", (), "de"),
        ("2020", "ru", (), "ru"),
        ("Die Welt von morgen", "", (), "de"),
        ("Die Kunst des Lesens", "", ("en",), "de"),
        ("Die Pest in Wien", "", (), "de"),
        ("Die rol van die vrou in die kerk", "", (), "af"),
    ],
)
def test_detection(text, declared, known, expected):
    assert detect_language(text, declared, known) == expected


@pytest.mark.parametrize(
    ("name", "code"),
    [("ru-RU", "ru"), ("RUS", "ru"), ("English", "en"), ("pt_BR", "pt"), ("und", ""), ("", "")],
)
def test_codes(name, code):
    assert language_code(name) == code


def test_a_title_and_an_abstract_in_different_languages_part_ways():
    raw = Text("ru", "A parser of the future", RUSSIAN, keywords=("parsing", "разбор"))
    settled = settle_languages(Paper("p", (raw,)))
    assert settled.texts == (
        Text("en", raw.title, keywords=("parsing",)),
        Text("ru", abstract=RUSSIAN, keywords=("разбор",)),
    )
    assert settle_languages(settled) == settled


def test_pieces_of_one_language_join_and_none_is_lost():
    pieces = Text(title="Анализатор"), Text(abstract=ENGLISH), Text(abstract=RUSSIAN)
    more = Text(abstract="Второй абзац был короче."), Text(abstract=ENGLISH)
    assert settle_languages(Paper("p", (*pieces, *more))).texts == (
        Text("ru", "Анализатор", f"{RUSSIAN}\n\nВторой абзац был короче."),
        Text("en", abstract=ENGLISH),
    )
