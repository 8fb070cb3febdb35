"""The one setting that serves every library. `benchmarks.ablation` measures each part's worth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    idf_power: float = 1.0
    synonym_pooling: float = 1.0
    translation_pooling: float = 0.8
    bigram_weight: float = 0.4
    compound_weight: float = 0.6
    least_encoded: int = 12_000
    most_encoded: int = 100_000
    most_spelled: int = 200_000
    links_per_word: int = 5
    least_strength: float = 0.36
    sure_strength: float = 0.55
    least_likeness: float = 0.5
    spelling_strength: float = 0.8
    stem_strength: float = 0.9
    crowding: float = 0.25
    synonym_weight: float = 0.5
    sense_power: float = 0.5
    least_sense: float = 0.3
    trust: float = 0.9
    translation_floor: float = 0.25
    usual_gain: float = 1.19
    measured_gain: float = 0.5
    centroid_weight: float = 0.17
    twin_from: float = 0.26
    twin_gain: float = 8.0
    saturation: float = 0.45
    typed_gain: float = 1.1
    typed_centroid_weight: float = 0.35
    feedback_weight: float = 0.7
    feedback_papers: int = 10
    feedback_words: int = 100
    window: int = 100
    first_stage_terms: int = 300
    least_postings: int = 40_000
    postings_per_text: float = 1.5
    q_r: float = 2.0
    q_bigram: float = 0.45
    q_xbigram: float = 1
    q_xleast: float = 0.3
    q_best: float = 0.75
    q_abbr: float = 0.5
    q_cn: float = 4
