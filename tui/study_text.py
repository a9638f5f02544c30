"""What `evaluate` prints."""

from collections.abc import Sequence
from statistics import median

import numpy as np
from rich.text import Text

from codelearner.core.forecast.formulas import FORMULAS, Fit
from codelearner.core.study.extrapolation import SPLITS, Extrapolation
from codelearner.core.study.harness import Trial
from codelearner.core.study.study import Study
from codelearner.tui.chart import Band, Curve, Layer, Points, chart
from codelearner.tui.forecast_chart import FIT_MARKS
from codelearner.tui.lines import wrapped
from codelearner.tui.table import table

_CHART_HEIGHT = 18
_DRAWN_SPLIT = "25/75"


def study_text(study: Study, width: int) -> list[Text]:
    design, unit = study.design, "set F1" if study.multi else "accuracy"
    pool = f", {study.pool:,} of them drawn on" if study.pool < study.segments else ""
    lines = wrapped(
        f"{study.segments:,} labelled segments{pool}; {study.codes} codes. Training sizes 0 to "
        f"{design.largest:,} in steps of {design.step:,}, each tested on {design.test_size:,} "
        f"other segments, {design.reps:,} time{'s' * (design.reps > 1)}. Scores are {unit} in "
        f"percent: always guessing the commonest code scores {study.commonest:.2f}, and chance "
        f"{study.chance:.2f}.",
        width,
    )
    for note in study.notes:
        lines += wrapped(note, width)
    for trial in study.trials:
        title = (
            f"{trial.learner}: {trial.means[-1]:.2f} (SD {_sd(trial)}) at {design.largest:,} labels"
        )
        lines += [Text(), *wrapped(title, width, "bold"), *_drawn(trial, width)]
        lines += [Text(), *_errors(trial, width)]
    if study.trials[1:]:
        lines += [Text(), *_compared(study, width), Text(), *_median_ratios(study.trials, width)]
    key = (
        "MSE: the mean squared error of a formula's extrapolation, over single scores. Ratio: that "
        "over the three formulas' mean MSE up to the split. MAD: its mean absolute deviation at "
        "the largest size."
    )
    return [*lines, Text(), *wrapped(key, width, "dim")]


def _sd(trial: Trial) -> str:
    return f"{trial.sds[-1]:.2f}" if len(trial.scores) > 1 else "unknown"


def _drawn(trial: Trial, width: int) -> list[Text]:
    sizes, split = trial.sizes, trial.splits[_DRAWN_SPLIT]
    low, high = trial.means - trial.sds, trial.means + trial.sds

    def spread(size: float) -> tuple[float, float]:
        return float(np.interp(size, sizes, low)), float(np.interp(size, sizes, high))

    def curve(fit: Fit, turn: int) -> Curve:
        # The three take turns along the columns, so that none hides another.
        start = split.size + turn * sizes[-1] / (width - 5)
        return Curve(lambda size: float(fit(size)), FIT_MARKS[fit.formula], "magenta", start, 3)

    fits = [found.fit for found in split.formulas.values()]
    layers: list[Layer] = [Band(spread, ".", "cyan"), *map(curve, fits, range(1, 4))]
    layers.append(Points(list(zip(sizes.tolist(), trial.means.tolist(), strict=True)), "*", "bold"))
    # The guess at size zero is far below the rest, and would flatten the part that matters.
    seen = np.clip([*low[1:], *high[1:], *(fit(sizes[-1]) for fit in fits)], 0, 100)
    key = "* mean   . one SD"
    if fits:
        marks = "  ".join(f"{FIT_MARKS[fit.formula]} {fit.formula}" for fit in fits)
        key += f"   {marks}, fitted to {split.size:,}"
    drawing = chart(layers, width, _CHART_HEIGHT, sizes[-1], (seen.min(), seen.max()))
    return [*drawing, *wrapped(key, width, "dim")]


def _errors(trial: Trial, width: int) -> list[Text]:
    def cells(found: Extrapolation | None) -> list[str]:
        if found is None:
            return ["failed", "-", "-"]
        ratio = "-" if found.ratio is None else f"{found.ratio:.2f}"
        return [f"{found.mse:.2f}", ratio, f"{found.mad:.2f}"]

    rows = [["formula", *(head for name in SPLITS for head in (f"{name} MSE", "ratio", "MAD"))]]
    for formula in FORMULAS:
        found = (split.formulas.get(formula) for split in trial.splits.values())
        rows.append([formula, *(cell for each in found for cell in cells(each))])
    lines = table(rows, width)
    for name, split in trial.splits.items():
        if split.failure:
            lines += wrapped(f"The {name} fits failed, because {split.failure}.", width)
    return lines


def _compared(study: Study, width: int) -> list[Text]:
    first = study.trials[0]
    rows = [["learner", "mean", "SD", f"gain on {first.learner} (95%)"]]
    for trial in study.trials:
        gain = None if trial is first else study.gain(trial)
        cell = f"{gain.value:+.2f} ({gain.low:+.2f} to {gain.high:+.2f})" if gain else "-"
        rows.append([trial.learner, f"{trial.means[-1]:.2f}", _sd(trial), cell])
    title = f"At {study.design.largest:,} labels, on the same samples of this file"
    return [*wrapped(title, width, "bold"), *table(rows, width)]


def _median_ratios(trials: Sequence[Trial], width: int) -> list[Text]:
    def cell(split: str, formula: str) -> str:
        found = (trial.splits[split].formulas.get(formula) for trial in trials)
        ratios = [each.ratio for each in found if each and each.ratio is not None]
        return f"{median(ratios):.2f}" if ratios else "-"

    rows = [[split, *(cell(split, formula) for formula in FORMULAS)] for split in SPLITS]
    return table([["median ratio", *FORMULAS], *rows], width)
