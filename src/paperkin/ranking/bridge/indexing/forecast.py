"""Which words the encoder will be asked for, judged by the texts that have been read so far."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

import numpy as np

from paperkin.arrays import best
from paperkin.encoder import Encoder
from paperkin.encoder.head_start import HeadStart
from paperkin.encoder.word_cache import word_vectors
from paperkin.papers import Paper
from paperkin.progress import silent
from paperkin.ranking.bridge.indexing.corpus import Corpus
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.text.lemmas import citation_form, lemmas_of
from paperkin.text.words import content_words

_FORMS_OF_A_WORD = 2


@contextmanager
def caching_likely_words(
    papers: Iterable[tuple[int, Paper]], encoder: Encoder, tuning: Tuning
) -> Iterator[None]:
    """Those that the spare cores have encoded by its end are left in the word cache."""
    corpus = Corpus()
    for number, paper in papers:
        corpus.add(number, paper)
    with closing(HeadStart(encoder)) as head_start:
        look_ahead(corpus, head_start, tuning)
        yield
        ready = head_start.finish()
    word_vectors(encoder, list(ready), silent, ready)


def look_ahead(corpus: Corpus, head_start: HeadStart, tuning: Tuning) -> None:
    if (room := head_start.room) and (seen := len(head_start.seen)) < tuning.most_encoded:
        head_start.expect(likely_words(corpus, _FORMS_OF_A_WORD * (seen + room)))


def likely_words(corpus: Corpus, most_forms: int) -> list[str]:
    """The commonest first, each as it would be read. Their lemmas are remembered for later."""
    counts = corpus.form_counts()
    recurring = int(np.count_nonzero(counts > 1))
    common = best(counts.astype(float), min(most_forms, recurring)).tolist()
    count_of = dict(zip(common, counts[common].tolist(), strict=True))
    totals: Counter[str] = Counter()
    for lang, numbers in corpus.forms.items():
        own = {form: count_of[n] for form, n in numbers.items() if n in count_of and form.isalpha()}
        # Abbreviations are never encoded.
        plain = [form for form in own if 2 * corpus.times_in_capitals(form, lang) < own[form]]
        forms = content_words(sorted(plain, key=own.__getitem__, reverse=True), lang)
        read: dict[str, str] = {}
        for form, lemma in zip(
            forms, lemmas_of(forms, lang, numbers) if forms else (), strict=True
        ):
            totals[read.setdefault(lemma, citation_form(form, lemma, lang))] += own[form]
    return [word for word, _ in totals.most_common()]
