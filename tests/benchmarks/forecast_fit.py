"""Fits the forecast's constants to recorded runs, and writes core/forecast/constants.json.

    python tests/benchmarks/forecast_fit.py RUNS

It maximises the likelihood of the true accuracies under the product's own formulas: first those
at each retrain, then those at later sizes.
"""

import sys
from dataclasses import asdict, fields, replace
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
OF_PRESENT, OF_FUTURE = NAMES[: NAMES.index("base")], NAMES[NAMES.index("base") :]
START = Constants(**dict.fromkeys(NAMES, 0.05) | {"noise": 1, "fade": 0.3, "depletion": 1})
MAY_BE_NEGATIVE = ("picked_bias", "optimism", "base", "skew")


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
    columns = joined(inputs, [len(each.growth) for each in inputs])
    return np.array(corpora), np.array(is_now), columns, np.arcsin(np.sqrt(truths))


def joined(parts, lengths):
    """Named tuples of numbers and arrays, as one of long arrays."""
    if isinstance(parts[0], tuple):
        return type(parts[0])(*(joined(column, lengths) for column in zip(*parts, strict=True)))
    return np.concatenate(list(map(np.broadcast_to, parts, lengths)))


def fit(found, without=None, start=START):
    corpora, is_now, columns, truths = found

    def improved(known, names, which):
        def loss(values):
            angle, spread = outlook.course(
                columns, replace(known, **dict(zip(names, values, strict=True)))
            )
            return np.mean((np.log(spread) + ((truths - angle) / spread) ** 2 / 2)[which])

        bounds = [(None if name in MAY_BE_NEGATIVE else 1e-4, None) for name in names]
        best = minimize(loss, [getattr(known, name) for name in names], bounds=bounds).x
        return replace(known, **dict(zip(names, best.round(4).tolist(), strict=True)))

    kept = corpora != without
    return improved(improved(start, OF_PRESENT, kept & is_now), OF_FUTURE, kept & ~is_now)


if __name__ == "__main__":
    fitted = asdict(fit(cases(read_runs(Path(sys.argv[1])))))
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    constants.FILE.write_bytes(orjson.dumps(fitted, option=options))
    print(constants.FILE.read_text())
