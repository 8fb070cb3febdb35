"""What each part of the default ranking is worth: the scoreboard with that part switched off.

    python -m benchmarks.ablation [TASK ...]

A change is marked with * where its 95% paired bootstrap interval leaves out zero.
"""

import sys

from benchmarks.quality import Sample, measure, scoreboard
from paperkin.lab.evaluation.bootstrap import paired_bootstrap
from paperkin.ranking.bridge.tuning import Tuning

VARIANTS = {
    "the lexicon": {"lexicon": False},
    "centroids": {"tuning": Tuning(centroid_weight=0)},
    "bigrams": {"tuning": Tuning(bigram_weight=0)},
    "links within a language": {"tuning": Tuning(synonym_weight=1e-3)},
    "links by spelling": {"tuning": Tuning(spelling_strength=1e-3)},
    "the gain for near-translations": {"tuning": Tuning(twin_gain=0)},
    "feedback": {"tuning": Tuning(feedback_weight=0)},
    "nothing, but with `--deep`": {"deep": True},
}


def change(ours, usual):
    estimate = paired_bootstrap(ours.values, usual.values)
    return f"{estimate.mean:+.1f}{'*' if estimate.low * estimate.high > 0 else ''}"


def main():
    tasks = sys.argv[1:] or list(scoreboard.TASKS)
    usual = {key: value for key, value in measure(tasks).items() if isinstance(value, Sample)}
    print("| Without |", " | ".join(" ".join(key) for key in usual), "|")
    print("|---" + "|--:" * len(usual) + "|")
    print("| nothing |", " | ".join(f"{figure:.1f}" for figure in usual.values()), "|", flush=True)
    for name, options in VARIANTS.items():
        figures = measure(tasks, **options)
        cells = (change(figures[key], figure) for key, figure in usual.items())
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
