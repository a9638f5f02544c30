"""A segment seen in several ways at once, and the kernel that weighs those views."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from codelearner.core.arrays import Floats, Rows

Matrix = Floats | csr_array
Weights = Mapping[str, float]
"""How much each view counts, by its name."""

# Where more than this share of all pairs have a term in common, dense arithmetic is the quicker.
_COMMON = 0.003


@dataclass(frozen=True)
class Views:
    """For each view, a matrix with a row of length 1 or less for each segment."""

    by_name: Mapping[str, Matrix]

    def __len__(self) -> int:
        return int(next(iter(self.by_name.values())).shape[0])

    def __getitem__(self, positions: Rows | slice) -> "Views":
        return Views({name: view[positions] for name, view in self.by_name.items()})

    def weighted(self, weights: Weights) -> list[Matrix]:
        """The views side by side, dense and sparse apart, so that products come out weighted."""
        scaled: list[Any] = [
            view * np.float32(weights[name] ** 0.5)
            for name, view in self.by_name.items()
            if name in weights
        ]
        dense = [view for view in scaled if isinstance(view, np.ndarray)]
        sparse = [view for view in scaled if not isinstance(view, np.ndarray)]
        sides: list[Matrix] = [np.hstack(dense)] if dense else []
        return [*sides, csr_array(hstack(sparse, format="csr"))] if sparse else sides


def joined(parts: Sequence[Any]) -> Any:
    """Features of any learner, one part after another."""
    if isinstance(first := parts[0], Views):
        return Views({name: joined([p.by_name[name] for p in parts]) for name in first.by_name})
    return np.concatenate(parts) if isinstance(first, np.ndarray) else vstack(parts, format="csr")


def products(left: Matrix, right: Matrix) -> Floats:
    """Each row on the left times each row on the right."""
    if isinstance(left, np.ndarray) or isinstance(right, np.ndarray):
        return np.asarray(left @ right.T)
    counts = [np.bincount(side.indices, minlength=side.shape[1]) for side in (left, right)]
    pairs = counts[0] * counts[1]
    is_common = pairs > _COMMON * left.shape[0] * right.shape[0]
    common, rare = np.flatnonzero(is_common), np.flatnonzero(~is_common & (pairs > 0))
    result: Floats = left[:, common].toarray() @ right[:, common].toarray().T
    result += (left[:, rare] @ right[:, rare].T).toarray()
    return result


def similarity(left: Views, right: Views, weights: Weights) -> Floats:
    """The weighted sum of the views' cosines."""
    return _summed(left.weighted(weights), right.weighted(weights))


def closeness(left: Views, right: Views, weights: Weights) -> Floats:
    """Minus half the weighted squared distance: 0 between segments that look the same."""
    ours = left.weighted(weights)
    theirs = ours if right is left else right.weighted(weights)
    result = _summed(ours, theirs)
    result -= sum(map(_squares, ours), np.float32(0))[:, None] / 2
    result -= sum(map(_squares, theirs), np.float32(0)) / 2
    return result


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-6)
    return scaled


def _summed(ours: list[Matrix], theirs: list[Matrix]) -> Floats:
    total, *others = map(products, ours, theirs)
    for other in others:
        total += other
    return total


def _squares(matrix: Matrix) -> Any:
    if isinstance(matrix, np.ndarray):
        return np.einsum("ij,ij->i", matrix, matrix)
    return matrix.power(2).sum(axis=1)
