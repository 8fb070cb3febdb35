import gzip
import sys

import pytest
from support import put_papers
from toy_languages import add
from ufal import udpipe

from paperkin import Library, Paper, Text
from paperkin.errors import MissingExtraError, UnreadableError
from paperkin.lab.methods.recipe import Recipe
from paperkin.text.analyzer import BuiltInAnalyzer
from paperkin.text.udpipe import UDPipeAnalyzer


def train(conllu, path, tokenizer):
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(gzip.decompress(conllu.read_bytes()).decode())
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    options = (tokenizer, "iterations=2", "none")
    model = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *options)
    path.write_bytes(model)
    return path


@pytest.fixture(scope="module")
def model(data, tmp_path_factory):
    """Trained on one article, about axons."""
    path = tmp_path_factory.mktemp("udpipe") / "ru.udpipe"
    return train(
        data / "wiki54/conllu/ru-00.conllu.gz", path, "epochs=1;dimension=16;batch_size=10"
    )


@pytest.fixture(params=["built-in", "udpipe"])
def analyzer(request):
    if request.param == "built-in":
        return BuiltInAnalyzer("ru")
    return UDPipeAnalyzer(request.getfixturevalue("model"))


def test_content_words_are_counted_under_their_lemmas(analyzer):
    counts = analyzer.count_words("Импульсы идут от тела кле́тки к клеткам, и это 9 аксонов клетки.")
    lemmas = sorted(word.lemma for word in counts.elements())
    assert lemmas == "аксон идти импульс клетка клетка клетка тело".split()


@pytest.mark.parametrize("text", ["", " \n", ". , (", "и в"])
def test_a_text_may_have_no_content_words(analyzer, text):
    assert not analyzer.count_words(text)


def test_a_language_without_a_lemmatiser_keeps_its_words_whole():
    assert [word.lemma for word in BuiltInAnalyzer("ne").count_words("नेपाली भाषा।")] == [
        "नेपाली",
        "भाषा",
    ]


def test_udpipes_tags_choose_among_a_lemmas_vectors(model, tmp_path):
    (tmp_path / "ru.vec").write_text("клетка_VERB 1 0\nклетка_NOUN 0 1\n", encoding="utf-8")
    (tmp_path / "en.vec").write_text("cage_VERB 1 0\ncell_NOUN 0 1\n")
    (own := tmp_path / "own.udpipe").write_bytes(model.read_bytes())
    vectors = {lang: str(tmp_path / f"{lang}.vec") for lang in ("ru", "en")}
    with Library.open(tmp_path / "library") as library:
        put_papers(library, [Paper(word, (Text("en", word),)) for word in ("cages", "cells")])
        add(library, "plain", Recipe(kind="aligned", vectors=vectors))
        add(library, "tagged", Recipe(kind="aligned", vectors=vectors, udpipe={"ru": str(own)}))
        own.unlink()
        assert library.search("тело клетки", method="plain")[0].id == "cages"
        assert library.search("тело клетки", method="tagged")[0].id == "cells"


def test_a_model_without_a_tokenizer_or_cut_off_is_refused(data, model, tmp_path):
    tagger = train(data / "wiki54/conllu/en-14.conllu.gz", tmp_path / "tagger.udpipe", "none")
    with pytest.raises(UnreadableError, match="lacks a tokenizer"):
        UDPipeAnalyzer(tagger)
    tagger.write_bytes(model.read_bytes()[:5000])
    with pytest.raises(UnreadableError, match="cut off"):
        UDPipeAnalyzer(tagger)


def test_without_the_extra_the_error_names_it(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "ufal", None)
    with pytest.raises(MissingExtraError, match=r"\[udpipe\]"):
        UDPipeAnalyzer(tmp_path / "model")
