"""Small logistic regressions, which blend a few clues into probabilities."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, logit

from codelearner.core.arrays import Flags, Floats

Prior = Sequence[tuple[float, float]]
"""Each clue's usual weight, and its standard deviation."""


def choice_weights(
    clues: Floats,
    labels: Flags,
    prior: Prior,
    counts: Floats | None = None,
    least: Sequence[float] = (),
) -> Floats:
    """The weights under which a softmax over codes fits best, each segment counting as `counts`.

    `clues` is clues by segments by codes. A segment with several codes is shared among them.
    `least` holds the lowest weights that the first clues may have.
    """
    usual, spread = np.array(prior).T
    shares = labels / labels.sum(axis=1, keepdims=True).clip(min=1)
    if counts is not None:
        shares *= counts[:, None]
    totals, flat = shares.sum(axis=1, keepdims=True), clues.reshape(len(usual), -1).astype(float)

    def cost(steps: Floats) -> tuple[float, Floats]:
        log_chances = log_softmax(((usual + spread * steps) @ flat).reshape(labels.shape), axis=1)
        slope = flat @ (np.exp(log_chances) * totals - shares).ravel()
        return float(steps @ steps / 2 - np.sum(shares * log_chances)), spread * slope + steps

    lowest = np.pad(np.array(least, float), (0, len(usual) - len(least)), constant_values=-np.inf)
    bounds = [(step, np.inf) for step in (lowest - usual) / spread]
    best = minimize(
        cost, 0 * usual, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-6}
    )
    weights: Floats = (usual + spread * best.x).astype(np.float32)
    return weights


def odds_clues(chances: Floats, sure: float = 1e-4) -> Floats:
    """The clues for correcting probabilities: their log odds, kept finite, and a constant."""
    return np.stack([logit(chances.clip(sure, 1 - sure)), np.ones_like(chances)])


def odds_weights(
    clues: Floats, outcomes: Floats | Flags, prior: Prior, counts: Floats | None = None
) -> Floats:
    """The weights whose sum of clues (clues by cases) is the log odds of outcomes from 0 to 1."""
    usual, spread = np.array(prior).T
    flat, each = clues.astype(float), 1 if counts is None else counts

    def cost(steps: Floats) -> tuple[float, Floats]:
        odds = (usual + spread * steps) @ flat
        softened = np.logaddexp(0, odds)
        slope = flat @ (each * (np.exp(odds - softened) - outcomes))
        loss = np.sum(each * (softened - outcomes * odds))
        return float(steps @ steps / 2 + loss), spread * slope + steps

    best = minimize(cost, 0 * usual, jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    weights: Floats = (usual + spread * best.x).astype(np.float32)
    return weights
