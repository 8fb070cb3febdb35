"""The map's layout beside openTSNE's: `python -m benchmarks.map_layout LIBRARY`."""

import sys
import time
from pathlib import Path

import numpy as np
from openTSNE import TSNE
from scipy.spatial import KDTree

from paperkin.methods.registry import DEFAULT_METHOD
from paperkin.overview import layout
from paperkin.overview.paper_map import MOST_POINTS
from paperkin.progress import silent
from paperkin.ranking.bridge.index.centroids import indexed_centroids
from paperkin.workspace import Workspace

NEAREST = 10


def open_tsne(vectors):
    embed = TSNE(metric="cosine", neighbors="exact", negative_gradient_method="bh", random_state=0)
    return np.asarray(embed.fit(layout._components(vectors, layout._KEPT_COMPONENTS)))


def main(folder):
    with Workspace.open(Path(folder), silent) as workspace:
        workspace.update()
        index = workspace.engine.keeper(DEFAULT_METHOD).stored().base
        vectors = indexed_centroids(index)[1][:MOST_POINTS]
    likeness = vectors @ vectors.T
    np.fill_diagonal(likeness, -np.inf)
    nearest = np.argsort(-likeness)[:, :NEAREST]
    for lay_out in (layout.rough_layout, layout.refined_layout, open_tsne):
        start = time.process_time()
        places = lay_out(vectors)
        seconds = time.process_time() - start
        beside = KDTree(places).query(places, NEAREST + 1)[1][:, 1:]
        kept = (nearest[:, :, None] == beside[:, None, :]).any(axis=2).mean()
        print(f"{lay_out.__name__}: {kept:.0%} of the nearest kept, {seconds:.1f} CPU seconds")


if __name__ == "__main__":
    main(sys.argv[1])
