from paperkin import Paper, Text
from paperkin.ranking.bridge.indexing.corpus import Corpus
from paperkin.ranking.bridge.indexing.forecast import likely_words


def test_the_likely_words_recur_and_are_no_abbreviations():
    abstracts = "Parsers use BPE, as parsers do.", "A parser with BPE beats a tagger.", "We use it."
    corpus = Corpus()
    for number, abstract in enumerate(abstracts):
        corpus.add(number, Paper(str(number), (Text("en", abstract=abstract),)))
    assert {"parsers", "bpe", "tagger"} & set(likely_words(corpus, 100)) == {"parsers"}
