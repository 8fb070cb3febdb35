"""Mate retrieval: in a pool of mixed languages, does a text find its own other version?"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import chain, combinations
from pathlib import Path

from paperkin.errors import NotFoundError, PaperkinError
from paperkin.lab.evaluation.pools import counted, drawn, ids_of, scratch_workspace, shown_papers
from paperkin.lab.evaluation.trials import ALL, Trial
from paperkin.lab.files.pairs import read_pairs
from paperkin.methods.registry import recipes
from paperkin.papers import Paper
from paperkin.workspace import Workspace

CUT_OFFS = (1, 5, 10)


@dataclass(frozen=True)
class MatePool:
    workspace: Workspace
    pairs: Sequence[tuple[str, str]]
    unable: Sequence[str] = ()
    """The methods that can say nothing of these texts."""

    def trials(self, method: str) -> list[Trial]:
        """A trial each way for each pair. A text's other mates do not push the sought one down."""
        if method in self.unable:
            raise PaperkinError(
                f"The method {method} has one vector a paper, and so cannot tell a paper's two "
                "texts apart: give a pairs file."
            )
        mates: dict[str, dict[str, None]] = defaultdict(dict)
        for first, second in self.pairs:
            if first != second:
                mates[first][second] = mates[second][first] = None
        langs = {paper_id: self.workspace.get(paper_id).lang for paper_id in mates}
        trials = []
        for query in counted(self.workspace, method, list(mates)):
            top = max(CUT_OFFS) + len(mates[query]) - 1
            found = ids_of(self.workspace.similar(query, method=method, top=top, passages=False))
            for mate in mates[query]:
                ranking = [hit for hit in found if hit == mate or hit not in mates[query]]
                figures = {f"recall@{k}": 100.0 * (mate in ranking[:k]) for k in CUT_OFFS}
                trials += [Trial(ALL, figures), Trial(f"{langs[query]}-{langs[mate]}", figures)]
        return trials


def mate_pool(
    workspace: Workspace, pairs: Path | None, sample: int, seed: int
) -> AbstractContextManager[MatePool]:
    return _pool_of_file(workspace, pairs) if pairs else _pool_of_own_texts(workspace, sample, seed)


@contextmanager
def _pool_of_file(workspace: Workspace, path: Path) -> Iterator[MatePool]:
    """The library itself if it has every paper that the file pairs, or else the file's texts."""
    pairs, papers = read_pairs(path)
    known = workspace.catalogue.taken(chain(*pairs))
    if not papers and len(pairs) > 1 and known.isdisjoint(pairs[0]):
        del pairs[0]  # A header.
    if known.issuperset(chain(*pairs)):
        yield MatePool(workspace, [(workspace.get(a).id, workspace.get(b).id) for a, b in pairs])
        return
    if unknown := [name for name in chain(*pairs) if name not in (papers or known)]:
        holder = "it has no text" if papers else "the library has no paper"
        raise NotFoundError(f"{path} pairs the id {unknown[0]!r}, and {holder} with that id.")
    with scratch_workspace(papers.values(), workspace.progress, workspace) as pool:
        yield MatePool(pool, pairs)


@contextmanager
def _pool_of_own_texts(workspace: Workspace, sample: int, seed: int) -> Iterator[MatePool]:
    """Each text of the library's bilingual papers as a paper of its own, with no other facts."""
    groups = drawn(list(_versions(shown_papers(workspace))), sample, seed)
    if not groups:
        raise NotFoundError("No paper has texts in two languages: give a pairs file.")
    pairs = [(a.id, b.id) for group in groups for a, b in combinations(group, 2)]
    added = recipes(workspace.database)
    with scratch_workspace(chain(*groups), workspace.progress, workspace) as pool:
        yield MatePool(pool, pairs, [name for name in added if added[name].kind == "imported"])


def has_bilingual_papers(workspace: Workspace) -> bool:
    return any(_versions(shown_papers(workspace)))


def _versions(papers: Iterable[Paper]) -> Iterator[list[Paper]]:
    """A title in one language and an abstract in another are two parts, not two versions."""
    for paper in papers:
        titled = [text for text in paper.texts if text.title]
        worded = [text for text in paper.texts if text.abstract or text.body]
        if len(texts := worded if len(worded) > 1 else titled) > 1:
            yield [Paper(f"{paper.id} ({text.lang})", (text,)) for text in texts]
