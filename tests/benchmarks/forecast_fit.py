"""Fits the forecast's constants to recorded runs, and writes core/forecast/constants.json.

    python tests/benchmarks/forecast_fit.py RUNS

It maximises a likelihood under the product's own formulas: first of the true accuracy at each
retrain, then of the true gain from there to later sizes. After each, it scales the doubts until
the intervals hold over all tasks, hard ones included, with some to spare for the other learners.
"""

import sys
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
from forecast_record import read_runs
from scipy.optimize import minimize

from codelearner.core import json_bytes
from codelearner.core.forecast import constants, outlook
from codelearner.core.forecast.constants import Constants
from codelearner.core.forecast.estimate import CODING_LEVEL, z_score

FROM_SIZES = (40, 60, 100, 140, 200, 300, 400, 600, 800, 1200)
TIMES_AHEAD = (1.5, 2, 4, 8, 16)
HOLDING, OTHERS_HOLDING = 0.92, 0.96
LEAST_NOISE = 0.01
"""How much the true accuracy jumps from one retrain to the next."""
NAMES = [field.name for field in fields(Constants)]
OF_PRESENT, OF_FUTURE = NAMES[: NAMES.index("plain")], NAMES[NAMES.index("plain") :]
OWN_NAMES = ("noise", "model_doubt", "picked_bias", "optimism")
OWN_NAMES += ("rare", "last_gain", "slope_doubt", "gain_doubt")
"""The constants that the other learners have of their own. They are played far less."""
START = Constants(
    **dict.fromkeys(NAMES, 0.05)
    | dict.fromkeys(("noise", "outdated_doubt", "last_gain", "depletion", "recovery"), 1)
    | {"stubborn": 200, "fade": 0.3, "early_doubt": 0.2, "unread_doubt": 1, "recovery_doubt": 0.5}
)
BOUNDS = dict.fromkeys(NAMES, (0.001, 2)) | {
    "picked_worth": (0, 1),
    "picked_bias": (-0.05, 0.05),
    "optimism": (-1, 1),
    "picked_discount": (0, 0.9),
    "last_gain": (0, 4),
    "outdated_doubt": (1, 3),
    "fade": (0.05, 1),
    # The rest are held back from what suits these corpora best, in case one is unlike them all:
    # its checks and its own curve always have a say, and some doubt always stays.
    "stubborn": (0, 200),
    "plain": (0.1, 1),
    "model_doubt": (0.02, 0.1),
    "slope_doubt": (0.01, 2),
    "unread_doubt": (0.6, 2),
}


def cases(runs):
    """Each case's corpus, whether it is about the present, its inputs and its true angle."""
    corpora, is_now, inputs, truths = [], [], [], []
    for run in runs:
        for size in (size for size in FROM_SIZES if size in run.looks):
            look, last = run.looks[size], max(run.truth)
            wanted = (min(times * size, last) for times in (1, *TIMES_AHEAD))
            sizes = sorted({min(run.truth, key=lambda n, w=w: abs(n - w)) for w in wanted})
            inputs.append(outlook.Inputs.of(look.seen, look.now, run.order, np.array(sizes)))
            corpora += [run.corpus] * len(sizes)
            is_now += [n == size for n in sizes]
            truths += [run.truth[n] for n in sizes]
    columns = joined(inputs, [len(each.more) for each in inputs])
    return np.array(corpora), np.array(is_now), columns, np.arcsin(np.sqrt(truths))


def joined(parts, lengths):
    """Named tuples of numbers and arrays, as one of long arrays."""
    if isinstance(parts[0], tuple):
        return type(parts[0])(*(joined(column, lengths) for column in zip(*parts, strict=True)))
    return np.concatenate(list(map(np.broadcast_to, parts, lengths)))


def fit(found, start, names, holding, without=None):
    corpora, is_now, columns, truths = found
    origin = np.flatnonzero(is_now)[np.cumsum(is_now) - 1]

    def errors(known):
        angle, spread = outlook.course(columns, known)
        return truths - angle, spread

    def gain_errors(known):
        """The error in the accuracy now would only blur what is learned about the gain."""
        error, spread = errors(known)
        variance = spread**2 - columns.tally.level(known)[1] + LEAST_NOISE**2
        return error - error[origin], np.sqrt(variance)

    def likeliest(known, names, which, errors):
        bounds = np.array([BOUNDS[name] for name in names])
        units = np.ptp(bounds, axis=1)

        def loss(values):
            error, spread = errors(changed(known, names, values * units))
            return np.mean((np.log(spread) + (error / spread) ** 2 / 2)[which])

        first = [getattr(known, name) for name in names] / units
        return changed(
            known, names, minimize(loss, first, bounds=bounds / units[:, None]).x * units
        )

    def widened(known, names, which):
        # The intervals of the first few labels are wide anyway, and would hide the later ones.
        coded = columns.tally.coded
        which = which & (coded >= 200) & (is_now | (columns.more >= 2 * coded))
        names = [name for name in names if name == "noise" or name.endswith("doubt")]
        for factor in np.geomspace(1, 10, 100):
            wider = changed(known, names, [factor * getattr(known, name) for name in names])
            error, spread = errors(wider)
            if np.mean((abs(error) <= z_score(CODING_LEVEL) * spread)[which]) >= holding:
                break
        return wider

    known = start
    for part, which, measure in ((OF_PRESENT, is_now, errors), (OF_FUTURE, ~is_now, gain_errors)):
        free, kept = [name for name in names if name in part], which & (corpora != without)
        known = widened(likeliest(known, free, kept, measure), free, kept)
    return replace(known, **{name: round(value, 4) for name, value in vars(known).items()})


def changed(known, names, values):
    return replace(known, **dict(zip(names, map(float, values), strict=True)))


def fitter(runs):
    """A function from the corpus to leave out, if any, to each family's constants."""
    families = sorted({run.family for run in runs})
    found = {name: cases([run for run in runs if run.family == name]) for name in families}

    def fitted(without=None):
        auto = fit(found["auto"], START, NAMES, HOLDING, without)
        start = replace(auto, stubborn=0.0)
        others = (name for name in families if name != "auto")
        own = {name: fit(found[name], start, OWN_NAMES, OTHERS_HOLDING, without) for name in others}
        return {"auto": auto, **own}

    return fitted


if __name__ == "__main__":
    constants.FILE.write_bytes(json_bytes.indented(fitter(read_runs(Path(sys.argv[1])))()))
    print(constants.FILE.read_text())
