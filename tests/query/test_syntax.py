import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typing_queries import QUERIES

from paperkin.query.pasted import as_pasted, looks_pasted
from paperkin.query.syntax import parse


def shown(parsed):
    """The loose words, and then each clause in brackets."""

    def one(operand):
        text = f"<{operand.text}>" if operand.is_quoted else operand.text
        return "!" * operand.is_negated + (f"{operand.field}=" if operand.field else "") + text

    clauses = (f"[{'|'.join(map(one, clause))}]" for clause in parsed.clauses)
    return " ".join([*(operand.text for operand in parsed.loose), *clauses])


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("sentiment -twitter", "sentiment [!twitter]"),
        ("sentiment NOT twitter", "sentiment [!twitter]"),
        ('-"social media" sentiment', "sentiment [!<social media>]"),
        ("«машинный перевод» оценка", "оценка [<машинный перевод>]"),
        ("“word order”, syntax", "syntax [<word order>]"),
        ("a b OR c OR -d e", "a e [b|c|!d]"),
        ("a AND b c", "c [a] [b]"),
        ("(a OR b) AND NOT c", "[a|b] [!c]"),
        ("x -(a OR b) y", "x y [!a] [!b]"),
        ("title:(a OR b)", "[title=a|title=b]"),
        ('Author:"Ann Lee" -venue:ACL', "[author=<Ann Lee>] [!venue=ACL]"),
        ("author: Lee", "[author=Lee]"),
        ("bees year: 2019 lang: ru", "bees [year=2019] [lang=ru]"),
        ("-part-of-speech tagging", "tagging [!part-of-speech]"),
        ('"a OR b" c', "c [<a OR b>]"),
        ('"bees" "wild flow', '"wild flow [<bees>]'),
    ],
)
def test_operators(text, read):
    assert shown(parse(text)) == read


@pytest.mark.parametrize(
    "text",
    [
        '"machine translation',
        "pre- and post-editing - a study",
        "cooling to -40 degrees",
        "syntax or semantics, not both",
        "odds ratio OR",
        "NOT",
        "x -(a b",
        "death of the author: a study",
        "doi:10.1/a https://example.org/title:x",
        '3.5" and 5.25" disks',
        '"" - :',
    ],
)
def test_what_is_no_operator_is_words(text):
    assert shown(parse(text)) == text


@pytest.mark.parametrize(
    ("text", "is_pasted"),
    [
        ("Конструкции с союзом «чтобы» в русском языке", True),
        ("конструкции с союзом «чтобы» в русском языке", True),
        ('a study of the word "good" in reviews of films', True),
        ("«машинный перевод» оценка качества", False),
        ("Суффикс -ка в русском языке", True),
        ('"Attention is all you need" revisited: a small study', True),
        ('The meaning of "good" in reviews', True),
        ("База Данных «Интонация Русских Текстов»", True),
        ("“" + "机器翻译" * 20 + "”", True),
        ("TO PARSE OR NOT TO PARSE", True),
        ("ERRORS AND NORMS IN LEARNER CORPORA", True),
        ('we study the so-called "bag of words" and -ing forms ' + "in many texts " * 3, True),
        ('"' + "many words " * 20 + '"', True),
        ("Sentiment analysis of movie reviews -twitter", False),
        ('Evaluation of metrics for "machine translation"', False),
        ('evaluation of "machine translation" for rare languages', False),
        ("Parsing of tweets OR blogs in Russian", False),
        ("BERT OR GPT", False),
        ("BERT NOT GPT", False),
        ("NER BERT -CRF", False),
        ("What is a word? author:Lee", False),
        ("word -a " * 200, False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_pasted_text_is_told_from_a_query(text, is_pasted):
    assert looks_pasted(text, parse(text)) == is_pasted


def test_a_pasted_text_keeps_only_the_filters_at_its_end():
    text = 'An author:Lee "study" of -ing forms. year:2020 -venue:ACL'
    read = as_pasted(text, parse(text))
    assert shown(read) == 'An author:Lee "study" of -ing forms.  [year=2020] [!venue=ACL]'


@settings(max_examples=300)
@given(QUERIES | st.text())
def test_any_string_parses_into_its_own_pieces(text):
    parsed = parse(text)
    for read in (parsed, as_pasted(text, parsed)):
        for operand in (*read.loose, *read.operands):
            assert text.startswith(operand.text, operand.start)
        assert all(read.clauses)
