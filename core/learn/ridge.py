"""Kernel ridge regression, whose held-out predictions come in closed form."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.linalg import cho_solve, get_lapack_funcs, solve_triangular
from scipy.linalg import cholesky as factorised

from codelearner.core.arrays import Floats, Rows

JITTER = 0.01
LOW_RANK_SHARE = 0.25
"""Of the noise, what a low-rank fit keeps: its rank already holds it back."""


@dataclass(frozen=True)
class Ridge:
    """A fit to several columns of targets. Its basis is the segments that it compares others to."""

    duals: Floats
    """Basis by columns: a segment's kernel with the basis, times these, is its prediction."""
    errors: Floats
    """Basis by columns: each target, less its prediction by a fit that did not see it."""
    factor: Floats
    """The Cholesky factor of the basis's kernel plus noise."""
    normal_factor: Floats | None = None
    """In a low-rank fit, that of the normal equations, from which any leverage follows."""

    @classmethod
    def exact(cls, gram: Floats, noise: float, targets: Floats, twins: Rows) -> Self:
        """Segments with the same number in `twins` are held out together."""
        factor = cholesky(gram, noise)
        root = _inverted(factor)
        duals = root.T @ (root @ targets)
        errors = duals / np.einsum("ij,ij->j", root, root)[:, None]
        for group in _groups(twins):
            errors[group] = np.linalg.solve(root[:, group].T @ root[:, group], duals[group])
        return cls(duals, errors, factor)

    @classmethod
    def low_rank(
        cls,
        gram: Floats,
        noise: float,
        targets: Floats,
        twins: Rows,
        others: Iterable[tuple[Floats, Floats]],
    ) -> Self:
        """Also learns from segments outside the basis, at a cost linear in their number (Nyström).

        They come in blocks, each as its kernel with the basis and its targets.
        """
        basis = cholesky(gram, JITTER)
        root, weights = _normal_solution(basis, LOW_RANK_SHARE * noise, targets, others)
        errors, spread = targets - basis @ weights, forward(root, basis.T)
        alone = np.bincount(twins)[twins] == 1
        errors /= np.where(alone, 1 - np.einsum("ij,ij->j", spread, spread), 1)[:, None]
        for group in _groups(twins):
            leverage = spread[:, group].T @ spread[:, group]
            errors[group] = np.linalg.solve(np.eye(len(group)) - leverage, errors[group])
        del spread  # each of these square matrices is tens of megabytes
        duals = solve_triangular(basis, weights, lower=True, trans="T", check_finite=False)
        normal_factor = basis @ root
        del basis, root, weights
        return cls(duals, errors, cholesky(gram, noise), normal_factor)


def cholesky(gram: Floats, noise: float) -> Floats:
    noisy = gram.copy().T  # the same matrix, in the layout that LAPACK can work on in place
    noisy[np.diag_indices_from(noisy)] += noise
    return factorised(noisy, lower=True, overwrite_a=True, check_finite=False)


def forward(factor: Floats, columns: Floats) -> Floats:
    """The factor's inverse times the columns."""
    return solve_triangular(factor, columns, lower=True, check_finite=False)


def solved(factor: Floats, columns: Floats) -> Floats:
    """The inverse of the matrix that was factorised, times the columns."""
    return cho_solve((factor, True), columns, check_finite=False)


def inverse(factor: Floats) -> Floats:
    root = _inverted(factor)
    return root.T @ root


def _normal_solution(
    basis: Floats, noise: float, targets: Floats, others: Iterable[tuple[Floats, Floats]]
) -> tuple[Floats, Floats]:
    """The factor of the normal equations and their solution, where `basis` whitens the kernel."""
    moments, cross = basis.T @ basis, basis.T @ targets
    for kernel, block_targets in others:
        block = forward(basis, kernel.T)
        moments += block @ block.T
        cross += block @ block_targets
    root = cholesky(moments, noise)
    return root, solved(root, cross)


def _inverted(factor: Floats) -> Floats:
    invert: Any = get_lapack_funcs("trtri", [factor])
    root: Floats = invert(factor, lower=True)[0]
    return root


def _groups(twins: Rows) -> list[Rows]:
    return [np.flatnonzero(twins == twin) for twin in np.flatnonzero(np.bincount(twins) > 1)]
