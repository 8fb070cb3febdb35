"""Whether a record is an earlier one corrected, by weights of evidence (Fellegi and Sunter 1969).

Each field that both records have adds to the weight if they agree in it, and takes from it if not.
A title can so be replaced whole where enough else stays, and a key that went to another paper is
outweighed by that paper's authors and abstract.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from paperkin.intake import likeness
from paperkin.papers import Paper

# For agreeing, and for differing. They are ranks of how seldom each happens by chance.
_FIELD_WEIGHTS = {
    "abstract": (5, -5),
    "doi": (5, -4),
    "authors": (3, -4),
    "url": (3, -1),
    "year": (1, -1),
    "pages": (1, -2),
    "venue": (0.5, -1),
}
_SAME_TITLE, _GENERIC_TITLE, _EDITED_TITLE, _NEW_TITLE = 6, 1, 0, -3
_SAME_KEY, _NEW_KEY = 5, -4
_SAME_ROW, _SAME_ROW_OF_STEADY_FILE = 2, 4
_ENOUGH = 2
# A journal may put one URL on every article. To compare all that share it would be quadratic.
_LARGEST_BLOCK = 12


class Version(NamedTuple):
    """A record that came into a file, or one that left it."""

    paper: Paper
    key: str


def pair_corrections(
    came: Mapping[int, Version],
    left: Mapping[int, Version],
    order_now: Sequence[int],
    order_before: Sequence[int],
) -> dict[int, int]:
    """For records that came into a file, the one that each corrects. All go by their digests."""
    stayed = set(order_now) & set(order_before)
    rows_now, rows_before = _rows(order_now, stayed), _rows(order_before, stayed)
    # Where most rows are new, the file was written over, and a row's place says little.
    row_weight = _SAME_ROW_OF_STEADY_FILE if len(stayed) >= len(came) else _SAME_ROW
    blocks: dict[object, list[int]] = defaultdict(list)
    for digest, version in left.items():
        for block in {*_blocks(version), *rows_before[digest]}:
            blocks[block].append(digest)
    weighed = []
    for new, version in came.items():
        shared = (blocks.get(block, ()) for block in {*_blocks(version), *rows_now[new]})
        for old in {old for block in shared if len(block) <= _LARGEST_BLOCK for old in block}:
            is_in_place = not set(rows_now[new]).isdisjoint(rows_before[old])
            weight = _weight_in_file(version, left[old], row_weight, is_in_place)
            weighed.append((weight, is_in_place, new, old))
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for weight, _, new, old in sorted(weighed, reverse=True):
        if weight >= _ENOUGH and new not in pairs and old not in taken:
            pairs[new] = old
            taken.add(old)
    return pairs


def is_edited_export(line: Paper, paper: Paper) -> bool:
    """Whether a line that Paperkin wrote under that paper's id is still of that paper."""
    return _SAME_KEY + _title_weight(line, paper) + _facts_weight(line, paper) >= _ENOUGH


def is_edited_copy(entry: Paper, paper: Paper) -> bool:
    """The same for another file's entry with the paper's key, which alone proves nothing."""
    title, facts = _title_weight(entry, paper), _facts_weight(entry, paper)
    if title == _NEW_TITLE:
        return likeness.abstracts_agree(entry, paper) and title + facts >= _ENOUGH
    is_telling = any(len(text.title.split()) > 2 for text in entry.texts)
    return is_telling and title != _GENERIC_TITLE and facts >= -1


def _rows(order: Sequence[int], stayed: Container[int]) -> dict[int, list[object]]:
    """Each changed record's place: how far it is from the unchanged one above, and below."""
    rows: dict[int, list[object]] = defaultdict(list)
    for step in (1, -1):
        anchor, distance = None, 0
        for digest in order[::step]:
            anchor, distance = (digest, 0) if digest in stayed else (anchor, distance + step)
            if distance:
                rows[digest].append((anchor, distance))
    return rows


def _blocks(version: Version) -> Iterator[object]:
    paper = version.paper
    yield from filter(None, (version.key, paper.doi.lower(), paper.url))
    yield from likeness.title_keys(paper) | likeness.abstract_keys(paper)
    if paper.authors:
        yield paper.authors, paper.year


def _weight_in_file(new: Version, old: Version, row_weight: float, is_in_place: bool) -> float:
    title = _title_weight(new.paper, old.paper)
    weight = title + _facts_weight(new.paper, old.paper)
    # A key that is a mere number counts the rows, and goes to another when they are renumbered.
    if not (new.key and old.key) or (new.key + old.key).isdecimal():
        is_same_row = new.key == old.key if new.key and old.key else is_in_place
        return weight + row_weight * is_same_row
    if new.key == old.key:
        return weight + _SAME_KEY
    return _NEW_TITLE if title == _NEW_TITLE else weight + _NEW_KEY + _SAME_ROW * is_in_place


def _title_weight(first: Paper, second: Paper) -> float:
    titles = ([text.title for text in paper.texts if text.title] for paper in (first, second))
    return max((_compare_titles(*pair) for pair in product(*titles)), default=_EDITED_TITLE)


def _compare_titles(first: str, second: str) -> float:
    if likeness.nearly_same(first, second):
        return _SAME_TITLE if likeness.title_key(first) else _GENERIC_TITLE
    ours, theirs = (Counter(likeness.words_of(title)) for title in (first, second))
    gone, come = ours - theirs, theirs - ours
    size = min(ours.total(), theirs.total())
    is_slight = size > 2 and max(gone.total(), come.total()) <= max(1, size // 4)
    is_another_part = any(map(likeness.NUMERAL.fullmatch, gone + come))
    return _EDITED_TITLE if is_slight and not is_another_part else _NEW_TITLE


def _facts_weight(first: Paper, second: Paper) -> float:
    verdicts = {
        name: ours == theirs
        for (name, ours), theirs in zip(_facts(first).items(), _facts(second).values(), strict=True)
        if ours and theirs
    }
    if (authors := likeness.authors_agree(first, second)) is not None:
        verdicts["authors"] = authors
    if "abstract" in verdicts:
        ours, theirs = (set(_facts(paper)["abstract"]) for paper in (first, second))
        verdicts["abstract"] = 2 * len(ours & theirs) > min(len(ours), len(theirs))
    return sum(_FIELD_WEIGHTS[name][not agrees] for name, agrees in verdicts.items())


def _facts(paper: Paper) -> dict[str, list[str]]:
    place = (paper.citation.get(name, "") for name in ("volume", "number", "pages"))
    facts = {
        "abstract": " ".join(text.abstract[:2000] for text in paper.texts),
        "doi": paper.doi,
        "url": paper.url,
        "year": str(paper.year or ""),
        "pages": " ".join(place),
        "venue": paper.venue,
    }
    return {name: likeness.words_of(value) for name, value in facts.items()}
