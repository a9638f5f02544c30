"""A segment seen in several ways at once, and how alike two segments are in those views."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from codelearner.core.arrays import Floats, Rows

Matrix = Floats | csr_array
Weights = Mapping[str, float]
"""How much each view counts, by its name."""

# A term in more than this share of the segments is quicker to multiply as a dense column.
_COMMON = 0.05


@dataclass(frozen=True)
class Views:
    """For each view, a matrix with a row of length 1 or less for each segment."""

    by_name: Mapping[str, Matrix]

    def __len__(self) -> int:
        return int(next(iter(self.by_name.values())).shape[0])

    def __getitem__(self, positions: Rows | slice) -> "Views":
        return Views({name: view[positions] for name, view in self.by_name.items()})


class Reference:
    """Segments laid out so that others can be compared with them quickly, in weighted views."""

    def __init__(self, views: Views, weights: Weights) -> None:
        self._weights = weights
        dense, sparse = self._weighted(views)
        counts = np.bincount(sparse.indices, minlength=sparse.shape[1])
        self._common = np.flatnonzero(counts > _COMMON * len(views))
        self._rare = np.flatnonzero((counts > 0) & (counts <= _COMMON * len(views)))
        self._views, self._own = views, self._laid_out(dense, sparse)
        self._by_term = self._own[1].T.tocsr()

    def similarity(self, views: Views) -> Floats:
        """Those segments by these: the weighted sum of the views' cosines."""
        return self._compared(views)[0]

    def closeness(self, views: Views) -> Floats:
        """Minus half the weighted squared distance: 0 between segments that look the same."""
        result, halves = self._compared(views)
        result -= halves[:, None]
        result -= self._own[2]
        return result

    def _compared(self, views: Views) -> tuple[Floats, Floats]:
        is_own = views is self._views
        dense, rare, halves = self._own if is_own else self._laid_out(*self._weighted(views))
        result = dense @ self._own[0].T
        if rare.nnz:
            result += (rare @ self._by_term).toarray()
        return result, halves

    def _weighted(self, views: Views) -> tuple[list[Floats], csr_array]:
        dense: list[Floats] = []
        sparse: list[Any] = [csr_array((len(views), 0), dtype=np.float32)]
        for name, view in views.by_name.items():
            if name in self._weights:
                scale = np.float32(self._weights[name] ** 0.5)
                if isinstance(view, np.ndarray):
                    dense.append(view * scale)
                else:
                    sparse.append(view * scale)
        return dense, hstack(sparse, format="csr")

    def _laid_out(self, dense: list[Floats], sparse: csr_array) -> tuple[Floats, csr_array, Floats]:
        """The dense columns, the sparse ones, and half of each row's squared length."""
        squares = sum((np.einsum("ij,ij->i", v, v) for v in dense), sparse.power(2).sum(axis=1))
        columns = np.hstack([*dense, sparse[:, self._common].toarray()])
        return columns, csr_array(sparse[:, self._rare]), squares / 2


def joined(parts: Sequence[Any]) -> Any:
    """Features of any learner, one part after another."""
    if isinstance(first := parts[0], Views):
        return Views({name: joined([p.by_name[name] for p in parts]) for name in first.by_name})
    return np.concatenate(parts) if isinstance(first, np.ndarray) else vstack(parts, format="csr")


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-6)
    return scaled
