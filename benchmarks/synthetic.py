"""Synthetic Russian and English papers in made-up words, for measuring cost and never quality.

    python -m benchmarks.synthetic FILE.jsonl COUNT

Words follow a Zipf-Mandelbrot law without a last rank, so the vocabulary grows with about the 0.6th
power of the text, as real ones do. A third of a paper's words come from one of many topics, some
of them in fixed pairs. One paper in ten has both texts. A smaller file starts a larger one.
"""

import json
import sys
from functools import cache
from pathlib import Path

import numpy as np

SYLLABLES = {
    "en": [consonant + vowel for consonant in "bvgdklmnprstf" for vowel in "aeiou"],
    "ru": [consonant + vowel for consonant in "бвгдклмнпрстф" for vowel in "аеиоу"],
}
ENDINGS = {"en": ["n", "n", "n", "n"], "ru": ["н", "на", "ны", "ном"]}
FILLERS = {"en": ["the", "of", "and", "with"], "ru": ["и", "мы", "это", "в"]}
CONTENT_WORDS, TOPIC_PAIRS, TITLE_WORDS = 90, 15, 9
TOPICS, PAIRS_PER_TOPIC = 3000, 60
TAIL, HEAD = 0.7, 120
BATCH = 5000


def ranks(random, shape):
    return np.minimum(HEAD * random.pareto(TAIL, shape), 1e9).astype(np.int64)


@cache
def stem(rank, lang):
    syllables, rest, letters = SYLLABLES[lang], rank + len(SYLLABLES[lang]), []
    while rest:
        rest, digit = divmod(rest, len(syllables))
        letters.append(syllables[digit])
    return "".join(letters)


def text(concepts, endings, lang):
    words = []
    for place, (concept, ending) in enumerate(zip(concepts, endings, strict=True)):
        words.append(stem(concept, lang) + ENDINGS[lang][ending])
        if place % 2:
            words.append(FILLERS[lang][ending])
    return {"title": " ".join(words[:TITLE_WORDS]), "abstract": " ".join(words[TITLE_WORDS:]) + "."}


def papers(count):
    random = np.random.default_rng(0)
    topics = 200 + ranks(random, (TOPICS, PAIRS_PER_TOPIC, 2))
    for start in range(0, count, BATCH):
        chosen = (PAIRS_PER_TOPIC * random.random((BATCH, TOPIC_PAIRS)) ** 2).astype(int)
        topical = topics[random.integers(TOPICS, size=(BATCH, 1)), chosen]
        general = ranks(random, (BATCH, CONTENT_WORDS // 2 - TOPIC_PAIRS, 2))
        pairs = np.concatenate([topical, general], axis=1)
        concepts = pairs[:, random.permutation(pairs.shape[1])].reshape(BATCH, -1)
        endings = random.integers(4, size=concepts.shape)
        rows = zip(range(start, count), concepts.tolist(), endings.tolist(), strict=False)
        for number, *words in rows:
            languages = ("ru", "en") if number % 10 == 9 else (("ru", "en")[number % 20 // 10],)
            yield {
                "id": f"synthetic-{number}",
                "texts": {lang: text(*words, lang) for lang in languages},
                "year": 2000 + number % 23,
                "venue": f"Synthetic Journal {number % 47}",
            }


def write_papers(path, count):
    with Path(path).open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(paper, ensure_ascii=False) + "\n" for paper in papers(count))


if __name__ == "__main__":
    write_papers(sys.argv[1], int(sys.argv[2]))
