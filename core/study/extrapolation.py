"""How well each formula, fitted to the start of a learning curve, predicts the rest of it.

These are the measures of the paper's sections 5.2 to 5.4. Errors are over single test scores.
"""

from dataclasses import dataclass
from statistics import fmean

import numpy as np

from codelearner.core.arrays import Floats, Rows
from codelearner.core.forecast.formulas import Fit, fit_all

SPLITS = {"50/50": 0.5, "25/75": 0.25}
_COEFFICIENTS = 3


@dataclass(frozen=True)
class Extrapolation:
    fit: Fit
    interpolation_mse: float
    mse: float
    ratio: float | None
    """`mse` over the three formulas' mean interpolation MSE; None if they all fit exactly."""
    mad: float
    """The mean absolute deviation at the largest size."""


@dataclass(frozen=True)
class Split:
    size: int
    """The largest training size that the formulas were fitted to."""
    formulas: dict[str, Extrapolation]
    """Empty if the fits failed."""
    failure: str | None = None


def split_at(share: float, sizes: Rows, scores: Floats) -> Split:
    """Splits at the size nearest this share of the largest. `scores` is repetitions by sizes."""
    last = int(np.abs(sizes - share * sizes[-1]).argmin())
    if last + 1 < _COEFFICIENTS:
        failure = "three coefficients need three sizes up to the split: lower --step"
        return Split(int(sizes[last]), {}, failure)
    x = np.broadcast_to(sizes, scores.shape)
    early = x[:, : last + 1].ravel(), scores[:, : last + 1].ravel()
    late = x[:, last + 1 :].ravel(), scores[:, last + 1 :].ravel()
    fits = fit_all(*early)
    scale = fmean(fit.mse(*early) for fit in fits.values())
    formulas = {
        name: Extrapolation(
            fit,
            fit.mse(*early),
            fit.mse(*late),
            fit.mse(*late) / scale if scale > 1e-6 else None,
            float(np.abs(scores[:, -1] - fit(sizes[-1])).mean()),
        )
        for name, fit in fits.items()
    }
    return Split(int(sizes[last]), formulas)
