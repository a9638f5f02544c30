"""How much each view counts: the weights under which held-out labels are likeliest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from codelearner.core.arrays import Flags, Floats
from codelearner.core.learn.ridge import cholesky, inverse
from codelearner.core.learn.views import Reference, Views, Weights

USUAL_WEIGHTS = {
    "words": 0.15,
    "characters": 0.2,
    "edges": 0.05,
    "length": 0.03,
    "topics": 0.05,
    "meaning": 0.25,
    "neighbourhood": 0.15,
    "manner": 0.15,
    "speaker": 0.2,
    "turns": 0.1,
    "place": 0.1,
    "before": 0.07,
    "after": 0.04,
}
"""The centre of the prior. Each weight is log-normal about its own, give or take a factor of e."""

_USUAL_NOISE = 0.2
_USUAL_SHARPNESS = 6.0
_BIAS = 0.1
"""A constant in the kernel, through which the ridge learns how common each code is."""
_STEPS = 10
_REACH = 4
"""How many standard deviations a parameter may move: the kernel stays well conditioned."""


@dataclass(frozen=True)
class Kernel:
    weights: Weights
    noise: float

    @classmethod
    def usual(cls, views: Views) -> "Kernel":
        return cls({name: USUAL_WEIGHTS[name] for name in views.by_name}, _USUAL_NOISE)

    def against(self, views: Views) -> Callable[[Views], Floats]:
        """The function that gives the kernel of any segments (rows) with these (columns)."""
        reference = Reference(views, self.weights)

        def kernel(others: Views) -> Floats:
            values = reference.closeness(others)
            np.exp(values, out=values)
            values += _BIAS
            return values

        return kernel


def tuned(views: Views, labels: Flags) -> Kernel:
    usual = Kernel.usual(views)
    if np.count_nonzero(labels.any(axis=0)) < 2:
        return usual
    closenesses = np.stack([Reference(views, {name: 1}).closeness(views) for name in usual.weights])
    targets = labels.astype(np.float32)
    centre = np.log([*usual.weights.values(), usual.noise, _USUAL_SHARPNESS])

    def cost(logs: Floats) -> tuple[float, Floats]:
        loss, slope = held_out_loss(logs, closenesses, targets)
        return loss + float(np.sum((logs - centre) ** 2)) / 2, slope + logs - centre

    best = minimize(
        cost,
        centre,
        jac=True,
        method="L-BFGS-B",
        bounds=[(value - _REACH, value + _REACH) for value in centre],
        options={"maxiter": _STEPS, "maxfun": _STEPS + 2},
    )
    *weights, noise, _ = np.exp(best.x).tolist()
    return Kernel(dict(zip(usual.weights, weights, strict=True)), noise)


def held_out_loss(logs: Floats, closenesses: Floats, targets: Floats) -> tuple[float, Floats]:
    """The log loss of a softmax over leave-one-out ridge scores, and its gradient.

    `logs` holds the logarithms of each view's weight, the noise and the softmax's sharpness. The
    derivatives follow Rasmussen and Williams, Gaussian Processes for Machine Learning, 5.4.2.
    """
    values = np.exp(logs).astype(closenesses.dtype)
    weights, noise, sharpness = values[:-2], values[-2], values[-1]
    gram = np.exp(np.tensordot(weights, closenesses, 1))
    precision = inverse(cholesky(gram + _BIAS, noise))
    duals, diagonal = precision @ targets, np.diag(precision)[:, None]
    logits = sharpness * (targets - duals / diagonal)
    shares = targets / targets.sum(axis=1, keepdims=True).clip(min=1)
    log_chances = log_softmax(logits, axis=1)
    by_logits = np.exp(log_chances) * shares.sum(axis=1, keepdims=True) - shares
    by_duals = sharpness * by_logits / diagonal
    by_diagonal = np.sum(by_duals * duals / diagonal, axis=1)
    by_gram = precision @ by_duals @ duals.T - (precision * by_diagonal) @ precision
    slope = np.r_[
        weights * np.tensordot(closenesses, by_gram * gram, 2),
        noise * np.trace(by_gram),
        np.sum(by_logits * logits),
    ]
    return -float(np.sum(shares * log_chances, dtype=np.float64)), slope.astype(np.float64)
