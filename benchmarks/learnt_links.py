"""What links from bilingual papers and a glossary add, on papers they were not learnt from.

    python -m benchmarks.learnt_links

Half of a set's pairs are loaded as bilingual papers. Each of the others is loaded in one language
by coin, and is looked for by its other version: by the title, or else the first eight words.
"""

import random

from benchmarks.ablation import change
from benchmarks.measuring import SHARED
from benchmarks.quality import InProcess, as_text, scoreboard
from paperkin import Paper
from paperkin.ranking.bridge.tuning import Tuning
from paperkin.terms.files.formats import read_term_list


def found_by_translation(records, **options):
    by_id = {record["id"]: record for record in records}
    mixed = scoreboard.flipped(records)
    random.Random(0).shuffle(mixed)
    taught, held_out = mixed[::2], mixed[1::2]
    product = InProcess(**options)
    product.use(
        [Paper(r["id"], (as_text(r), as_text(by_id[r["mate"]]))) for r in taught]
        + [Paper(r["id"], (as_text(r | {"title": ""}),)) for r in held_out]
    )
    others = {record["id"]: by_id[record["mate"]] for record in held_out}
    queries = {
        key: (other["title"] or " ".join(other["abstract"].split()[:8])).lower()
        for key, other in others.items()
    }
    return scoreboard.ndcg(product.search(queries), {key: {key: 1} for key in queries})


def main():
    untaught = Tuning(learnt_strength=0)
    dictionary = read_term_list(SHARED / "data" / "dictionary" / "ru-en.txt")
    print("| Set | Neither, nDCG@10 | Bilingual papers | A general dictionary as glossary |")
    print("|---|--:|--:|--:|")
    for name in ("journal.ru-en", "medline.pt-en"):
        records = scoreboard.pairs(name)
        plain = found_by_translation(records, tuning=untaught)
        learnt, glossed = change(found_by_translation(records), plain), ""
        if "ru" in name:
            glossed = change(
                found_by_translation(records, tuning=untaught, entries=dictionary.copy), plain
            )
        print(f"| {name} | {plain:.1f} | {learnt} | {glossed} |", flush=True)


if __name__ == "__main__":
    main()
