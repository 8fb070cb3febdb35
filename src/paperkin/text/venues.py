"""Whether a venue's name is that of a conference."""

import re

_MEETING = re.compile(
    r"\b(?:proceedings|proc\.|conference|conf\.|workshops?|symposium|congress|colloquium|"
    r"annual meeting|conf[ée]r[eê]n[cz]\w*|congres+o|congrès|colloque|simp[oó]sio|actes|anais|"
    r"konferen\w+|\w*tagung\w*|конференц\w+|конф\.|симпозиум\w*|семинар\w*|конгресс\w*|съезд\w*|"
    r"чтения|чтений)(?!\w)",
    re.IGNORECASE,
)
# `Proceedings of the Royal Society` and `Mayo Clinic Proceedings` are journals.
_PERIODICAL = re.compile(
    r"\b(?:journal|transactions|вестник|журнал)\b"
    r"|^proc(?:eedings|\.)(?!.*\b(?:conf|workshop|sympos|congress|meeting|\d))"
    r".*\b(?:acad|soc|universit|univ\b|institut|ieee$|nat)|clinic proceedings",
    re.IGNORECASE,
)
# Conferences that go by a short name alone. Model-written.
_SERIES = frozenset(
    "aaai aacl acl aied aime ainl aist aistats asru bmvc chi cicling cikm clef coling colt conll "
    "cvpr damdid dialog dialogue eacl eamt ecai eccv ecir ecml edbt emnlp fruct icassp iccv icde "
    "icdm iclr icml icra icse ijcai ijcnlp inlg interspeech iros iswc iwslt jcdl jep kdd konvens "
    "lrec miccai naacl neurips nips nodalida ranlp rcdl recsys semeval siggraph sigir sigmod "
    "sigdial specom taln trec tsd uai vldb wmt wsdm www диалог".split()
)


def is_conference(venue: str, *, has_issues: bool = False) -> bool:
    """With `has_issues`, a short name is taken for a journal's."""
    if _MEETING.search(venue):
        return not _PERIODICAL.search(venue)
    words = re.findall(r"[^\W\d_]+", venue.casefold())
    return not has_issues and 0 < len(words) <= 2 and _SERIES.issuperset(set(words) - {"hlt"})
