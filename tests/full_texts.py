"""A library with full texts: the sample, a PDF of three pages, and a paper in two languages."""

from reading import make_pdf
from support import read_jsonl

from paperkin import Library, Paper, Text
from paperkin.demo import SAMPLE

SECRET = "Zymurgy"
"""A word that only a body has."""
FOLDER = "private-folder"
TRANSLATED = (
    "Мы подсчитали насекомых-опылителей на полях с посеянными полосами диких цветов и без них. "
    "Шмелей и одиночных пчёл рядом с полосами было вдвое больше. "
    "Лучшее опыление повысило урожай плодов на соседних посевах."
)
"""Of the abstract of `pollinators-1`."""
PAGES = [
    [
        (150, 100, 16, "*Notes from a laboratory"),
        (60, 140, 11, "Abstract. We report on several unrelated experiments."),
        (60, 170, 11, "*Introduction"),
        (
            60,
            200,
            11,
            "Glaciers in the Alps have lost much of their ice, and the rivers that they fed",
        ),
    ],
    [
        (60, 100, 11, "now run dry in summer beside the vineyards."),
        (60, 140, 11, f"{SECRET} aside, our speech recognition system makes <b few errors."),
    ],
    [(60, 100, 11, "Telescopes found three exoplanets around a red dwarf.")],
]


def build_full_texts(folder):
    (folder / FOLDER).mkdir()
    (folder / FOLDER / "notes.pdf").write_bytes(make_pdf(*PAGES))
    both = Paper(
        "both",
        (
            Text("ru", "Вулканы", "Извержение вулкана засыпало город пеплом."),
            Text("en", "Volcanoes", "The eruption of the volcano buried the town in ash."),
        ),
        ("Ivanov, I.",),
        year=2001,
        citation={"key": "ivanov2001"},
    )
    library = Library.open(folder / "library")
    library.add(SAMPLE, folder / FOLDER, both)
    assert len(library) == len(read_jsonl(SAMPLE)) + 2
    return library


def marked(passage):
    return [(words, gloss) for words, is_marked, gloss in passage.pieces() if is_marked]
