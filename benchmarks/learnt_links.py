"""What links from bilingual papers add, on papers that they were not learnt from.

    python -m benchmarks.learnt_links

Half of a set's pairs are loaded with their keywords, as bilingual papers or as two papers each.
Each of the others is loaded in one language by coin, and is sought by its keywords in the other.
"""

import random
from collections import defaultdict
from dataclasses import replace

import numpy as np

from benchmarks.ablation import change
from benchmarks.quality import InProcess, as_text, scoreboard
from paperkin import Paper


def found_by_translation(records, *, paired):
    by_id = {record["id"]: record for record in records}
    mixed = scoreboard.flipped(records)
    random.Random(0).shuffle(mixed)
    taught, held_out = mixed[::2], mixed[1::2]
    papers = [Paper(record["id"], (as_text(record),)) for record in held_out]
    for record in taught:
        sides = record, by_id[record["mate"]]
        texts = tuple(replace(as_text(side), keywords=tuple(side["keywords"])) for side in sides)
        papers += [Paper("", texts)] if paired else [Paper("", (text,)) for text in texts]
    product = InProcess()
    product.use(papers)
    # Only the held-out papers are results, so that both libraries rank the same ones.
    select, is_held_out = product.select, np.arange(len(papers)) < len(held_out)
    product.select = lambda selection: select(selection) & is_held_out
    gains = defaultdict(dict)
    for record in held_out:
        for keyword in by_id[record["mate"]]["keywords"]:
            gains[keyword.lower()][record["id"]] = 1
    return scoreboard.ndcg(product.search({keyword: keyword for keyword in gains}), gains)


def main():
    print("| Set | Unpaired, nDCG@10 | As bilingual papers |")
    print("|---|--:|--:|")
    for name in ("humanities.ru-en", "health.pt-en", "theses.fr-en"):
        records = scoreboard.packed(f"keywords/{name}")
        plain = found_by_translation(records, paired=False)
        learnt = change(found_by_translation(records, paired=True), plain)
        print(f"| {name} | {plain:.1f} | {learnt} |", flush=True)


if __name__ == "__main__":
    main()
