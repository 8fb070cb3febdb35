"""The bundled sample, with authors and affiliations."""

from support import read_jsonl, write_jsonl

from paperkin import Library
from paperkin.demo import SAMPLE

NORTH, SOUTH = "Northern Example University, Tromsø", "Southern Example Institute"
BYLINES = {
    "permafrost-1": (["Loukachevitch N. V.", "Kibrik A. E."], [NORTH]),
    "permafrost-2": (["Лукашевич Н. В."], [NORTH]),
    "permafrost-3": (["Kibrik A. E.", "Zimmerling A. V."], []),
    "permafrost-4": (["Lyashevskaya O. N."], ["Department of Soil, Northern Example University"]),
    "permafrost-5": (["Andrey Kutuzov"], [SOUTH]),
    "speech-1": (["Kutuzov A. B."], [SOUTH]),
    "sleep-1": (["Kibrik A. A."], [SOUTH]),
    "sleep-2": (["Kibrik A. A.", "Kutuzov P."], []),
    "sleep-3": (["Hidden H."], []),
    "verse-1": (["<b>Marked</b> & Co"], []),
}


def build_authored(folder):
    records = read_jsonl(SAMPLE)
    for record in records:
        record["authors"], record["affiliations"] = BYLINES.get(record["id"], ([], []))
    library = Library.open(folder / "library")
    library.add(write_jsonl(folder / "papers.jsonl", records))
    library.hide("sleep-3")
    return library
