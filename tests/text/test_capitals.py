import pytest

from paperkin.text.capitals import capitalised_words, defined_abbreviations, is_abbreviation


@pytest.mark.parametrize(
    ("text", "defined"),
    [
        ("We do named entity recognition (NER) here.", [("named entity recognition", "NER")]),
        ("Here, two hidden Markov models (HMMs) run.", [("hidden Markov models", "HMMs")]),
        ("для машинного перевода (МП)", [("машинного перевода", "МП")]),
        ("na atenção primária à saúde (APS)", [("atenção primária à saúde", "APS")]),
        ("de l'acide désoxyribonucléique (ADN)", [("acide désoxyribonucléique", "ADN")]),
        ("a study in Boston (USA)", []),
        ("as shown by Smith (Table)", []),
        ("Near the end. Recall (NER) fell", []),
        ("(NER)", []),
    ],
)
def test_definitions(text, defined):
    assert list(defined_abbreviations(text)) == defined


def test_capitals_that_only_open_a_sentence_tell_nothing():
    text = "Speech is hard. BERT and WordNet help in Łódź. Still not solved"
    assert capitalised_words(text) == ["BERT", "WordNet", "Łódź"]
    assert capitalised_words(text.upper()) == []


def test_abbreviations():
    words = ["NER", "RNNs", "ВУЗов", "WordNet", "Moscow", "PERMAFROST", "ner"]
    assert list(filter(is_abbreviation, words)) == words[:4]
