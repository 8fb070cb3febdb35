"""The preprocessing of Safaryan et al. (2021): UDPipe's lemmas and tags, function words dropped."""

from collections import Counter
from pathlib import Path

from paperkin.errors import MissingExtraError, UnreadableError
from paperkin.text.analyzer import Word, unstressed

DROPPED_TAGS = frozenset("AUX NUM DET PRON ADP SCONJ CCONJ INTJ PART X PUNCT".split())


class UDPipeAnalyzer:
    def __init__(self, model_file: Path) -> None:
        try:
            from ufal import udpipe
        except ImportError:
            raise MissingExtraError("A UDPipe model", "udpipe", "ufal.udpipe") from None
        self._udpipe = udpipe
        self._model = udpipe.Model.load(str(model_file))
        if self._model is None:
            raise UnreadableError(f"{model_file} is not a UDPipe 1 model, or is cut off.")
        if self._model.newTokenizer("") is None or not self._model.tag(udpipe.Sentence(), ""):
            raise UnreadableError(f"The UDPipe model {model_file} lacks a tokenizer or a tagger.")

    def count_words(self, text: str) -> Counter[Word]:
        tokenizer, sentence = self._model.newTokenizer(""), self._udpipe.Sentence()
        tokenizer.setText(unstressed(text).replace("\0", " "))
        counts: Counter[Word] = Counter()
        while tokenizer.nextSentence(sentence):
            self._model.tag(sentence, "")
            counts.update(
                Word(word.form.lower(), word.lemma.lower(), word.upostag)
                for word in sentence.words
                if word.id and word.upostag not in DROPPED_TAGS  # Word 0 is the root.
            )
        return counts
