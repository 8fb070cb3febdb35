"""From a recipe's vectors and dictionary to one space that its languages share."""

from collections.abc import Mapping
from typing import Any

from paperkin.arrays import Floats, Integers, unit
from paperkin.errors import UnreadableError
from paperkin.lab.alignment.procrustes import rotate
from paperkin.lab.alignment.projection import project
from paperkin.lab.alignment.self_learning import self_learn
from paperkin.lab.alignment.space import WordSpace
from paperkin.lab.alignment.vecmap import map_both, normalise
from paperkin.lab.alignment.word_pairs import Entries, few_pairs, overlap, row_pairs, translate
from paperkin.lab.methods.recipe import Recipe
from paperkin.progress import Progress
from paperkin.text.language import detect_language

Spaces = Mapping[str, WordSpace]
"""By language."""


def align(
    recipe: Recipe, spaces: Spaces, entries: Entries, progress: Progress
) -> tuple[Spaces, dict[str, Any]]:
    """The aligned spaces, and what a user should hear of how they were made."""
    if recipe.kind == "translation":
        return _translated(recipe, spaces, entries)
    if recipe.kind != "projection" and len({space.dimension for space in spaces.values()}) > 1:
        sizes = ", ".join(f"{recipe.vectors[lang]} has {s.dimension}" for lang, s in spaces.items())
        raise UnreadableError(f"--kind {recipe.kind} needs vectors of one dimension: {sizes}.")
    if recipe.kind == "aligned":
        return spaces, {}
    languages = direction(entries, spaces, recipe.dictionary) if entries else tuple(spaces)
    source, target = (spaces[lang] for lang in languages)
    pairs = row_pairs(entries, languages, source, target) if entries else None
    if pairs is not None and recipe.supervision == "weak":
        pairs = few_pairs(pairs, recipe.seed)
    mapped = _mapped(recipe, source.vectors, target.vectors, pairs, progress)
    aligned = {
        lang: WordSpace(spaces[lang].keys, vectors)
        for lang, vectors in zip(languages, mapped, strict=True)
    }
    return aligned, _facts(languages, 0 if pairs is None else len(pairs))


def direction(entries: Entries, spaces: Spaces, file: str) -> tuple[str, ...]:
    """The languages of a dictionary's two columns: those under which most entries have vectors."""
    overlaps = {
        (first, second): overlap(entries, spaces[first], spaces[second])
        for first in spaces
        for second in spaces
        if first != second
    }
    if not any(overlaps.values()):
        raise _no_overlap(file, entries, spaces)
    return max(overlaps, key=overlaps.__getitem__)


def _mapped(
    recipe: Recipe, source: Floats, target: Floats, pairs: Integers | None, progress: Progress
) -> tuple[Floats, Floats]:
    if pairs is None or recipe.kind == "vecmap":
        source, target = normalise(source), normalise(target)
        if pairs is None or recipe.supervision == "weak":
            pairs = self_learn(source, target, pairs, recipe.seed, progress)
        return map_both(source, target, pairs)
    source, target = unit(source), unit(target)
    if recipe.kind == "projection":
        # Least squares shortens vectors, and the words of both languages should weigh alike.
        return unit(project(source, target, pairs)), target
    return rotate(source, target, pairs, recipe.refine, progress), target


def _translated(recipe: Recipe, spaces: Spaces, entries: Entries) -> tuple[Spaces, dict[str, Any]]:
    if len(spaces) == 2:
        languages = direction(entries, spaces, recipe.dictionary)
    else:
        words = " ".join(word.partition("_")[0] for word, _ in entries[:100])
        languages = (detect_language(words), *spaces)
    target = WordSpace(spaces[languages[1]].keys, unit(spaces[languages[1]].vectors))
    source = translate(entries, languages, target)
    if not source.keys or languages[0] == languages[1]:
        raise _no_overlap(recipe.dictionary, entries, spaces)
    return {languages[0]: source, languages[1]: target}, _facts(languages, len(source.keys))


def _facts(languages: tuple[str, ...], pairs: int) -> dict[str, Any]:
    return {"source": languages[0], "target": languages[1], "pairs": pairs}


def _no_overlap(file: str, entries: Entries, spaces: Spaces) -> UnreadableError:
    keys = "; ".join(f"{lang} like {s.keys[len(s.keys) // 2]!r}" for lang, s in spaces.items())
    return UnreadableError(
        f"The dictionary {file} has no overlap with the vectors: none of its pairs, such as "
        f"{' '.join(entries[0])!r}, has both words among their keys ({keys})."
    )
