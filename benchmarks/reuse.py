"""How often the check for reuse errs.

    python -m benchmarks.reuse [--paragraphs 100] [SET ...]

A library has 200 abstracts in one language. A draft has their authors' translations, whole or two
sentences of each within another abstract, and translations of abstracts that the library lacks.
`bodies` hides the same abstracts ten to a text. `copies` has QASPER's papers and their paragraphs.
"""

import argparse
import random
import tempfile

from benchmarks.measuring import SHARED
from benchmarks.passages import records
from paperkin import Draft, Library, Paper, Paragraph, Text
from paperkin.formats import write_rows
from paperkin.text.sentences import split_sentences

HELD = 200
SETS = {
    "ru-en": ("pairs/journal.ru-en.jsonl", "ru"),
    "en-ru": ("pairs/journal.ru-en.jsonl", "en"),
    "pt-en": ("pairs/medline.pt-en.jsonl", "pt"),
    "fr-en": ("keywords/theses.fr-en.jsonl.gz", "fr"),
    "bodies": ("pairs/journal.ru-en.jsonl", "ru"),
    "copies": ("qasper/papers.jsonl.gz", "en"),
}


def translations(every, lang, per_text):
    """The library's papers, each reused paragraph with its source's id, and unrelated ones."""
    by_id = {record["id"]: record for record in every}
    originals = [record for record in every if record["lang"] == lang]
    random.Random(7).shuffle(originals)
    papers = []
    for start in range(0, HELD, per_text):
        words = "\n\n".join(record["abstract"] for record in originals[start : start + per_text])
        text = Text(lang, abstract=words) if per_text == 1 else Text(lang, body=words)
        papers.append(Paper(str(start // per_text), (text,)))
    translated = [" ".join(by_id[record["mate"]]["abstract"].split()) for record in originals]
    reused = [(text, str(at // per_text)) for at, text in enumerate(translated[:HELD])]
    return papers, reused, translated[HELD:]


def copies(every):
    held, absent = every[:150], every[150:]
    papers = [
        Paper(r["id"], (Text("en", r["title"], body="\n\n".join(r["paragraphs"])),)) for r in held
    ]

    def drawn(sources):
        long = [(text, r["id"]) for r in sources for text in r["paragraphs"] if len(text) > 300]
        return random.Random(7).sample(long, 1000)

    return papers, drawn(held), [text for text, _ in drawn(absent)]


def within(text, host):
    ours, theirs = list(split_sentences(host)), list(split_sentences(text))
    return " ".join(ours[:2] + (theirs[1:3] if len(theirs) > 2 else theirs) + ours[2:4])


def measure(name, count):
    file, lang = SETS[name]
    every = records(SHARED / "data" / file)
    made = (
        copies(every) if name == "copies" else translations(every, lang, 1 + 9 * (name == "bodies"))
    )
    papers, reused, unrelated = made[0], made[1][:count], made[2][:count]
    with tempfile.TemporaryDirectory() as folder, Library.open(folder) as library:
        library.add(papers)

        def marks(texts):
            rows = library.similar_by_paragraph(Draft("", "", tuple(map(Paragraph, texts))))
            return [{hit.id for hit in row if hit.reused} for row in rows]

        def missed(texts):
            found = [source in ids for (_, source), ids in zip(reused, marks(texts), strict=True)]
            return 100 * found.count(False) / len(found)

        hosts = unrelated * 3
        return {
            "set": name,
            "missed": missed([text for text, _ in reused]),
            "missed, two sentences": missed(map(within, (text for text, _ in reused), hosts)),
            "marked wrongly": 100 * sum(map(bool, marks(unrelated))) / len(unrelated),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=list(SETS), metavar="SET")
    parser.add_argument("--paragraphs", type=int, default=100, help="of each kind")
    asked = parser.parse_args()
    print(write_rows([measure(name, asked.paragraphs) for name in asked.sets]))


if __name__ == "__main__":
    main()
