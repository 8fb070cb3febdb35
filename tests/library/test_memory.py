"""A long-lived reader keeps only the index that it uses."""

import gc
import weakref

from paperkin import Library, Paper, Text
from paperkin.formats import parse_draft

BEES = "Wild bees pollinate the flowers of orchards, and strips of meadow bring them back to farms."


def ask_everything(library):
    assert library.search("bees and pollenation")[0].passage.marks
    assert library.search("Anna Smith")
    assert library.similar("bees")
    assert next(library.similar_by_paragraph(parse_draft(f"{BEES} {BEES}")))


def test_an_outdated_index_is_freed_without_a_collection(tmp_path):
    hives = Paper("hives", (Text("en", "Hives of bees in winter"),), ("Boris Jones",))
    with Library.open(tmp_path) as reader, Library.open(tmp_path) as writer:
        writer.add([Paper("bees", (Text("en", "Bees", BEES),), ("Anna Smith",)), hives])
        ask_everything(reader)
        held = [weakref.ref(reader._engine.bridge().dictionary)]
        held.append(weakref.ref(reader._engine.register()))
        gc.disable()
        try:
            writer.add([Paper("moon", (Text("en", "Craters of the moon"),))])
            ask_everything(reader)
            assert [each() for each in held] == [None, None]
        finally:
            gc.enable()
