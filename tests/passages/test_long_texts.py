import random

from reading import make_pdf
from support import read_jsonl

from paperkin import Library
from paperkin.demo import SAMPLE


def test_a_book_of_500_pages_is_searched_to_its_last_and_does_not_win_by_length(tmp_path):
    coin = random.Random(0)
    english = [record["abstract"] for record in read_jsonl(SAMPLE) if record["lang"] == "en"]
    words = [
        word for word in " ".join(english).lower().split() if word.isascii() and word.isalpha()
    ]
    pages = [
        [
            (60, 100 + 14 * row, 11, " ".join(coin.choices(words, k=9)) + "." * (row == 9))
            for row in range(10)
        ]
        for _ in range(500)
    ]
    pages[0].insert(0, (150, 60, 18, "*A book of everything"))
    pages[1].append((60, 300, 11, "*References"))
    pages[499].append((60, 300, 11, "The axolotl regrows its limbs."))
    (tmp_path / "book.pdf").write_bytes(make_pdf(*pages))
    with Library.open(tmp_path / "library") as library:
        library.add(SAMPLE, tmp_path / "book.pdf")
        assert len(library.get("book").texts[0].body.split()) > 44_000
        hit = library.search("axolotl", correct=False)[0]
        assert (hit.id, hit.passage.page) == ("book", 500)
        assert library.search_in("book", "axolotl limbs")[0].passage.page == 500
        for query in ("wild bees and flowers", "antibiotic resistance", "sleep and memory"):
            assert library.search(query)[0].id != "book"
