"""What each part of the default ranking is worth: the scoreboard with that part switched off.

    python -m benchmarks.ablation

A change is marked with * where its 95% paired bootstrap interval leaves out zero.
"""

from benchmarks.quality import measure
from paperkin.lab.evaluation.bootstrap import paired_bootstrap
from paperkin.ranking.bridge.tuning import Tuning

VARIANTS = {
    "no topic vectors": {"tuning": Tuning(centroid_weight=0, typed_centroid_weight=0)},
    "no phrases": {"tuning": Tuning(phrase_weight=0)},
    "no links within a language": {"tuning": Tuning(synonym_weight=0)},
    "no links by spelling": {"tuning": Tuning(spelling_strength=0)},
    "no rivalry or crowding of links": {"tuning": Tuning(rivalry=0, crowding=0)},
    "no pooled IDF": {"tuning": Tuning(synonym_pooling=0, translation_pooling=0)},
    "no opening weight": {"tuning": Tuning(opening_boost=0)},
    "no penalty for hubs": {"tuning": Tuning(hub_penalty=0)},
    "no lift across languages": {"tuning": Tuning(usual_lift=1, measured_lift=0, typed_lift=1)},
    "no gain for near-translations": {"tuning": Tuning(twin_gain=0)},
    "no saturation in search": {"tuning": Tuning(saturation=1)},
    "no feedback": {"tuning": Tuning(feedback_weight=0)},
    "with `--deep`": {"deep": True},
}


def change(ours, usual):
    estimate = paired_bootstrap(ours.values, usual.values)
    return f"{estimate.mean:+.1f}{'*' if estimate.low * estimate.high > 0 else ''}"


def main():
    usual = {key: figure for key, figure in measure().items() if key[1] != "recall@5"}
    print("| |", " | ".join(" ".join(key) for key in usual), "|")
    print("|---" + "|--:" * len(usual) + "|")
    print("| default |", " | ".join(f"{figure:.1f}" for figure in usual.values()), "|", flush=True)
    for name, options in VARIANTS.items():
        figures = measure(**options)
        cells = (change(figures[key], figure) for key, figure in usual.items())
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
