"""Rankings scored against people's grades."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from paperkin.errors import NotFoundError
from paperkin.lab.evaluation.ndcg import ndcg
from paperkin.lab.evaluation.pools import counted, ids_of
from paperkin.lab.evaluation.precision import precision
from paperkin.lab.evaluation.trials import ALL, Trial
from paperkin.text.language import detect_language
from paperkin.workspace import Workspace

Grades = Mapping[str, float]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Judgements:
    qrels: Mapping[str, Grades]
    top: int = 10
    relevant_from: float = 1

    def trials_of_run(self, run: Mapping[str, Sequence[str]]) -> list[Trial]:
        """A judged query that the run lacks scores zero, as in ir_measures."""
        if run.keys().isdisjoint(self.qrels):
            raise NotFoundError(f"None of the run's queries, such as {min(run)!r}, is judged.")
        return [self._trial(ALL, run.get(query, ()), self.qrels[query]) for query in self.qrels]

    def trials_of_methods(
        self, workspace: Workspace, methods: Sequence[str], texts: Mapping[str, str]
    ) -> dict[str, list[Trial]]:
        """A query is one of the `texts`, or else a paper of the library."""
        judged = {paper for grades in self.qrels.values() for paper in grades}
        stored = _stored_ids(workspace, judged | self.qrels.keys())
        langs = {paper_id: workspace.get(paper_id).lang for paper_id in stored.values()}
        qrels = {}
        for name, grades in self.qrels.items():
            text = texts.get(name) or texts.get(unquote(name), "")
            if text or name in stored:
                graded = {stored.get(paper, paper): grade for paper, grade in grades.items()}
                if not text:
                    graded.pop(stored[name], None)  # A paper is never its own result.
                qrels[name] = _Question(stored.get(name, ""), text, graded)
        self._account_for(len(qrels))
        return {
            method: [
                trial
                for question in counted(workspace, method, list(qrels.values()))
                for trial in self._ask(workspace, method, question, langs)
            ]
            for method in methods
        }

    def _account_for(self, askable: int) -> None:
        if not askable:
            raise NotFoundError(
                f"No judged query, such as {min(self.qrels)!r}, is a paper of the library: "
                "give the queries' texts with --queries."
            )
        if left_out := len(self.qrels) - askable:
            log.warning("Left out judged queries with neither a paper nor a text: %d.", left_out)

    def _ask(
        self, workspace: Workspace, method: str, question: "_Question", langs: Mapping[str, str]
    ) -> list[Trial]:
        """The mixed ranking, and that within each language of the query's judged papers."""

        def ranking(lang: str) -> list[str]:
            if question.text:
                return ids_of(
                    workspace.search(
                        question.text,
                        correct=False,
                        passages=False,
                        method=method,
                        top=self.top,
                        lang=lang,
                    )
                )
            return ids_of(
                workspace.similar(
                    question.paper, method=method, top=self.top, lang=lang, passages=False
                )
            )

        trials = [self._trial(ALL, ranking("any"), question.grades)]
        known = workspace.engine.languages()
        if len(known) > 1:
            asked = detect_language(question.text, known=known) if question.text else ""
            for lang in sorted({langs[paper] for paper in question.grades if paper in langs}):
                grades = {
                    paper: grade
                    for paper, grade in question.grades.items()
                    if paper in langs and workspace.get(paper).text_in(lang)
                }
                direction = f"{asked or langs[question.paper]}-{lang}"
                trials.append(self._trial(direction, ranking(lang), grades))
        return trials

    def _trial(self, direction: str, ranking: Sequence[str], grades: Grades) -> Trial:
        figures = {
            f"precision@{self.top}": 100 * precision(ranking, grades, self.top, self.relevant_from),
            f"ndcg@{self.top}": 100 * ndcg(ranking, grades, self.top),
        }
        return Trial(direction, figures)


@dataclass(frozen=True)
class _Question:
    paper: str
    text: str
    grades: Grades


def _stored_ids(workspace: Workspace, names: set[str]) -> dict[str, str]:
    """A name may be a merged paper's former id, or have its spaces escaped for the TREC format."""
    taken = workspace.catalogue.taken([*names, *map(unquote, names)])
    spellings = {name: name if name in taken else unquote(name) for name in names}
    return {name: workspace.get(found).id for name, found in spellings.items() if found in taken}
