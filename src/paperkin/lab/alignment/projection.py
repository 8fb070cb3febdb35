"""The linear projection of Mikolov, Le and Sutskever (2013), with a bias and a ridge penalty."""

import numpy as np

from paperkin.arrays import Floats, Integers

RIDGE = 1.0


def project(source: Floats, target: Floats, pairs: Integers) -> Floats:
    """The source vectors under the least-squares map that takes each pair's first to its second."""
    x, y = source[pairs[:, 0]].astype(float), target[pairs[:, 1]].astype(float)
    # Fitting on centred rows is what leaves the bias out of the penalty.
    centred = x - x.mean(axis=0)
    weights = np.linalg.solve(centred.T @ centred + RIDGE * np.eye(x.shape[1]), centred.T @ y)
    projected: Floats = source @ weights.astype(source.dtype)
    projected += y.mean(axis=0) - x.mean(axis=0) @ weights
    return projected
