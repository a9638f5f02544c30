"""Fits the forecast's constants to recorded runs, and writes core/forecast/constants.json.

    python tests/benchmarks/forecast_fit.py RUNS

It maximises the likelihood of the true accuracies under the product's own formulas: first those
at each retrain, then those at later sizes.
"""

import sys
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import orjson
from forecast_record import read_runs
from scipy.optimize import minimize

from codelearner.core.forecast import constants, outlook
from codelearner.core.forecast.constants import Constants

FROM_SIZES = (40, 60, 100, 140, 200, 300, 400, 600, 800, 1200)
TIMES_AHEAD = (1.5, 2, 4, 8, 16)
NAMES = [field.name for field in fields(Constants)]
OF_PRESENT, OF_FUTURE = NAMES[: NAMES.index("plain")], NAMES[NAMES.index("plain") :]
START = Constants(
    **dict.fromkeys(NAMES, 0.05)
    | {"stubborn": 200, "noise": 1, "head_start": 50, "fade": 0.3, "depletion": 1}
)
BOUNDS = dict.fromkeys(NAMES, (0.001, 2)) | {
    "stubborn": (0, 2000),
    "picked_worth": (0, 1),
    "model_doubt": (0.02, 0.1),
    "picked_bias": (-0.05, 0.05),
    "optimism": (-1, 1),
    # The run's own curve always has a say, in case a corpus is unlike any that was played.
    "plain": (0.1, 1),
    "head_start": (0, 300),
    "fade": (0.1, 1),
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


def fit(found, start, names, without=None):
    corpora, is_now, columns, truths = found

    def improved(known, names, which):
        def changed(values):
            return replace(known, **dict(zip(names, values.tolist(), strict=True)))

        def loss(values):
            angle, spread = outlook.course(columns, changed(values))
            return np.mean((np.log(spread) + ((truths - angle) / spread) ** 2 / 2)[which])

        bounds = [BOUNDS[name] for name in names]
        units = np.diff(bounds).ravel()
        first = [getattr(known, name) for name in names] / units
        best = minimize(lambda x: loss(x * units), first, bounds=bounds / units[:, None])
        return changed((best.x * units).round(4))

    kept = corpora != without
    level = improved(start, [name for name in names if name in OF_PRESENT], kept & is_now)
    return improved(level, [name for name in names if name in OF_FUTURE], kept & ~is_now)


def fitter(runs):
    """A function from the corpus to leave out, if any, to each family's constants."""
    auto, other = (cases([run for run in runs if run.family == f]) for f in ("auto", "other"))

    def fitted(without=None):
        first = fit(auto, START, NAMES, without)
        # The other learners are not played in file order or after searches.
        names = [name for name in NAMES if "skew" not in name]
        return {"auto": first, "other": fit(other, first, names, without)}

    return fitted


if __name__ == "__main__":
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    constants.FILE.write_bytes(orjson.dumps(fitter(read_runs(Path(sys.argv[1])))(), option=options))
    print(constants.FILE.read_text())
