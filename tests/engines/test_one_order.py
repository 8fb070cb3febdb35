"""A paper's score and place depend on the query and the shown papers, and on nothing else."""

import random
from dataclasses import replace

import pytest
from support import put_papers

from paperkin import Filter, Library, Paper, Text
from paperkin.demo import SAMPLE

QUERIES = {
    "one word": lambda finder, **options: finder.search("модель", **options),
    "title": lambda finder, **options: finder.search("Sleep and memory of wild bees", **options),
    "similar": lambda finder, **options: finder.similar("p7", **options),
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """Several times as many papers as are rescored, each of random words of the sample."""
    with Library.open(tmp_path_factory.mktemp("order")) as library:
        library.add(SAMPLE)
        words = {
            lang: " ".join(p.texts[0].abstract for p in library if p.lang == lang).split() + extra
            for lang, extra in (("en", ["model"] * 50), ("ru", ["модель"] * 50))
        }
        coin = random.Random(0)
        texts = (Text(lang, " ".join(coin.sample(words[lang], 50))) for lang in ("en", "ru") * 350)
        papers = [Paper(f"p{n}", (text,), year=2000 + n % 7) for n, text in enumerate(texts)]
        yield put_papers(library, papers)


@pytest.fixture(scope="module")
def finder(library, serve):
    return serve(library, "order").finder


@pytest.mark.parametrize("ask", QUERIES.values(), ids=QUERIES)
def test_every_list_is_a_slice_of_one_order(library, finder, ask):
    whole = ask(finder, top=1000)
    assert len(whole) > 300
    assert [hit.score for hit in whole] == sorted((hit.score for hit in whole), reverse=True)
    for top in (1, 10, 75, 120, 260):
        assert ask(finder, top=top) == whole[:top]
    year = [hit for hit in whole if library.get(hit.id).year == 2003]
    assert ask(finder, top=40, where=Filter(year_from=2003, year_to=2003)) == year[:40]
    english = [hit for hit in whole if library.get(hit.id).text_in("en")][:130]
    untitled = [
        [replace(h, title="", passage=None) for h in hits]
        for hits in (ask(finder, top=130, lang="en"), english)
    ]
    assert untitled[0] == untitled[1]


@pytest.mark.parametrize("change", ["hide", "remove"])
def test_hidden_and_removed_papers_give_no_feedback(library, serve, change):
    def ratio():
        """Of two papers that match alike, one shares its other word with the decoys."""
        hits = serve(library, "order").finder.similar(Paper("", (Text("en", "Quokka wombat"),)))
        scores = {hit.id: hit.score for hit in hits}
        return scores["basalt"] / scores["tuba"]

    titles = {f"decoy-{n}": "Quokka wombat basalt" for n in range(5)}
    titles |= {f"other-{n}": "Tuba" for n in range(5)}
    titles |= {"basalt": "Quokka basalt", "tuba": "Quokka tuba"}
    put_papers(library, [Paper(name, (Text("en", title),)) for name, title in titles.items()])
    library.hide(*titles, undo=True)
    assert ratio() > 1.05
    getattr(library, change)(*(name for name in titles if "decoy" in name))
    assert ratio() < 1.02
