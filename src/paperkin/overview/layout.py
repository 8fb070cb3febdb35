"""From papers' vectors to places in the unit square."""

from functools import lru_cache

import numpy as np
from scipy import fft, sparse

from paperkin.arrays import Floats, unit

_FEWEST_TO_REFINE = 10
_KEPT_COMPONENTS = 50
_MOST_NEIGHBOURS = 10
_PHASES = ((12.0, 0.5, 100), (1.0, 0.8, 400))
"""The exaggeration of attraction, the momentum and the number of steps."""
_CELL = 0.5
_LONGEST_STEP = 5.0
_ROWS_AT_ONCE = 500


def rough_layout(vectors: Floats) -> Floats:
    """The first two principal components."""
    return _fitted(_components(vectors, 2))


def can_refine(papers: int) -> bool:
    return papers >= _FEWEST_TO_REFINE


def refined_layout(vectors: Floats) -> Floats:
    """t-SNE (van der Maaten and Hinton 2008), with equal weights for a paper's nearest."""
    components = _components(vectors, _KEPT_COMPONENTS).astype(np.float32)
    links = _links(unit(components))
    count = len(components)
    places = 0.01 * components[:, :2] / max(components[:, 0].std(), 1e-9)
    for exaggeration, momentum, steps in _PHASES:
        step = np.zeros_like(places)
        for _ in range(steps):
            force = _repulsion(places) - exaggeration * _attraction(places, links)
            step = momentum * step + count / exaggeration * force
            places = places + step.clip(-_LONGEST_STEP, _LONGEST_STEP)
    return _fitted(places)


def _links(vectors: Floats) -> sparse.coo_array:
    """Each paper's links to its nearest, both ways. Their weights sum to 1."""
    count = len(vectors)
    nearest = min(_MOST_NEIGHBOURS, max(count // 12, 2))
    found = []
    for start in range(0, count, _ROWS_AT_ONCE):
        likeness = vectors[start : start + _ROWS_AT_ONCE] @ vectors.T
        np.fill_diagonal(likeness[:, start:], -np.inf)
        found.append(np.argpartition(-likeness, nearest)[:, :nearest].ravel())
    ends = np.arange(count).repeat(nearest), np.concatenate(found)
    weights = np.full(count * nearest, 0.5 / (count * nearest), np.float32)
    one_way = sparse.coo_array((weights, ends), (count, count))
    return (one_way + one_way.T).tocoo()


def _attraction(places: Floats, links: sparse.coo_array) -> Floats:
    dx, dy = (axis[links.row] - axis[links.col] for axis in places.T.copy())
    pull = links.data / (1 + dx * dx + dy * dy)
    return np.stack([np.bincount(links.row, pull * gap, len(places)) for gap in (dx, dy)], axis=1)


def _repulsion(places: Floats) -> Floats:
    """All pairs repel. Spread over a grid, that is a convolution, which Fourier's method speeds."""
    scaled = (places - places.min(axis=0)) / _CELL
    cells = scaled.astype(int)
    side = fft.next_fast_len(2 * int(cells.max()) + 4, real=True)
    across, down = (scaled - cells).T
    corners = cells @ [side, 1] + np.array([[0], [1], [side], [side + 1]])
    shares = np.stack([a * b for a in (1 - across, across) for b in (1 - down, down)])
    density = np.bincount(corners.ravel(), shares.ravel(), side * side).astype(np.float32)
    fields = fft.irfft2(_kernels(side) * fft.rfft2(density.reshape(side, side)), (side, side))
    felt = (fields.reshape(3, -1)[:, corners] * shares).sum(axis=1)
    # A paper's closeness to itself, as the grid blurs it, is no part of the total.
    spread = 2 * (across * (1 - across) + down * (1 - down))
    own = 1 - spread * _CELL**2 / (1 + _CELL**2)
    force: Floats = felt[1:].T / max((felt[0] - own).sum(), 1.0)
    return force


@lru_cache(maxsize=1)
def _kernels(side: int) -> np.ndarray:
    """The transforms of two places' closeness, and of their repulsion along each axis."""
    gaps = (_CELL * fft.fftfreq(side, 1 / side)).astype(np.float32)
    dx, dy = gaps[:, None], gaps[None, :]
    closeness = 1 / (1 + dx * dx + dy * dy)
    return np.asarray(fft.rfft2(np.stack([closeness, dx * closeness**2, dy * closeness**2])))


def _components(vectors: Floats, count: int) -> Floats:
    centred = vectors - vectors.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    projected: Floats = centred @ axes[:, : -count - 1 : -1]
    return projected


def _fitted(places: Floats) -> Floats:
    low, high = places.min(axis=0), places.max(axis=0)
    fitted: Floats = 0.5 + (places - (low + high) / 2) / np.maximum(high - low, 1e-6)
    return fitted.clip(0, 1)
