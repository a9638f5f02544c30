"""A methods paragraph. Each sentence appears only if the project's record shows that it is so."""

from collections.abc import Iterator

from codelearner.core.forecast.estimate import Estimate
from codelearner.core.names import counted
from codelearner.core.results.agreement_blocks import kappa_name, with_and
from codelearner.core.results.report import Report
from codelearner.core.results.scale import ScaleAgreement
from codelearner.core.store.events import Draw

DRAWN: dict[str, str] = {
    Draw.RANDOM: "drawn at random",
    Draw.UNCERTAINTY: "picked by the classifier as the most informative",
    Draw.FILE: "taken in file order",
    Draw.SEARCH: "chosen by the coder",
    Draw.IMPORT: "imported with their codes",
    Draw.BULK: "coded in bulk as matches of a search",
    Draw.VALIDATION: "drawn at random for validation",
    Draw.OVERLAP: "first coded by a further coder",
}
OTHERWISE = "coded in another way"
_CLASSIFIERS = {
    "auto": "a kernel ridge regression classifier",
    "bmc": "a Bayes-Markov classifier",
    "svm": "a linear support vector machine",
    "tap": "a timed aggregate perceptron",
}


def methods(report: Report) -> str:
    parts = (_coding, _agreement, _machine, _validation, _prevalence)
    return " ".join(sentence for part in parts for sentence in part(report))


def _coding(report: Report) -> Iterator[str]:
    record, shares = report.record, report.prevalence
    codes = sum(not code.retired for code in report.codebook)
    yield (
        f"The data were {counted(shares.segments, 'text segment')}, coded in CodeLearner "
        f"{record.versions['codelearner']} with a codebook of {counted(codes, 'code')} "
        f"({'any number' if record.settings.multi else 'one'} per segment)."
    )
    if not shares.coded:
        yield "No segment has been coded yet."
        return
    ways = [f"{count:,} {DRAWN.get(draw, OTHERWISE)}" for draw, count in record.draws.items()]
    yield f"Labels were given to {counted(shares.coded, 'segment')}: {with_and(ways)}."
    loads = [f"{count:,}" for count in record.coders.values()]
    yield (
        f"They came from {len(loads)} coders, who coded {with_and(loads)} segments respectively."
        if loads[1:]
        else "They came from one coder."
    )
    if record.imported_checks:
        yield f"Of the imported labels, {record.imported_checks:,} were treated as a random sample."
    if shares.skipped:
        yield f"Skipping left {counted(shares.skipped, 'segment')} without a label."
    if record.suggested:
        yield f"The classifier's suggestion was visible for {counted(record.suggested, 'segment')}."
    if record.reviewed:
        yield f"The classifier prompted a second look at {counted(record.reviewed, 'label')}."


def _agreement(report: Report) -> Iterator[str]:
    if not (found := report.agreement):
        return
    overall, two = found.overall, len(found.coders) == 2
    figures = [
        f"agreement{' on the whole set of codes' if found.set_f1 else ''} was "
        + _percent(overall.percent),
        *_named(f"{kappa_name(found)} kappa", overall.kappa),
        *_named("Krippendorff's alpha", overall.alpha),
        *([f"the mean F1 of the sets {_percent(found.set_f1)}"] if found.set_f1 else []),
        *_scale(found.pairs[0].scale if two else None),
    ]
    yield (
        f"On the {counted(overall.segments, 'segment')} that {'two' if two else 'two or more'} "
        f"coders coded, and before any adjudication, {with_and(figures)}."
    )
    if found.disagreed:
        settled = found.disagreed - found.unsettled or "none"
        yield f"Of {counted(found.disagreed, 'disagreement')}, {settled} went to adjudication."
    if found.unsettled:
        yield "Where a disagreement was not adjudicated, the first coder's label stands."


def _machine(report: Report) -> Iterator[str]:
    shares, learning, settings = report.prevalence, report.learning, report.record.settings
    if not (shares.left and shares.coded):
        return
    yield (
        f"The labels trained {_CLASSIFIERS[settings.learner.split('-')[0]]} "
        f"(features: {report.record.features})."
    )
    if not learning.accuracy:
        yield "Too few labels were drawn at random to estimate its accuracy."
        return
    yield (
        f"Its {_measure(report)} on the remaining {counted(shares.left, 'segment')} was estimated "
        f"at {_percent(learning.accuracy)}, by cross-validation anchored on the "
        f"{shares.checks:,} randomly sampled labels."
    )


def _validation(report: Report) -> Iterator[str]:
    attempt, started = report.validated, len(report.validations)
    if not (attempt and attempt.figures):
        if started:
            yield f"Of {counted(started, 'validation')} started, none has given figures."
        return
    found, left_out = attempt.figures, attempt.skipped + attempt.not_blind
    figures = [
        f"its {_measure(report)} was {_percent(found.accuracy)}",
        *_named("Cohen's kappa" + (" on whole sets" if found.sets else ""), found.kappa),
        *_scale(found.scale),
    ]
    yield (
        f"The classifier was frozen at {counted(attempt.trained_on, 'label')} and tested on a "
        f"fresh random sample of {counted(attempt.size, 'segment')}, coded blind to its output"
        + (f" but for {left_out:,} left out as skipped or not blind" if left_out else "")
        + f": {with_and(figures)}."
    )
    if started > 1:
        yield f"This was attempt {attempt.number} of {started} started."
    yield "The validation labels were afterwards added to the training data."


def _prevalence(report: Report) -> Iterator[str]:
    shares = report.prevalence
    if shares.coded == shares.segments:
        yield "The share of each code is an exact count."
    elif shares.checks and shares.left:
        yield (
            "The share of each code was estimated by prediction-powered inference (Angelopoulos "
            "et al., 2023): coded segments were counted, and the classifier's probabilities for "
            "the rest were corrected by its errors on the randomly sampled labels."
        )


def _measure(report: Report) -> str:
    several = report.record.settings.multi
    return "agreement with the coder" + (" (mean F1 of the sets of codes)" if several else "")


def _scale(scale: ScaleAgreement | None) -> list[str]:
    if scale is None:
        return []
    return [
        *_named("Pearson's r", scale.r),
        f"agreement within one point {_percent(scale.adjacent)}",
        *_named("quadratic weighted kappa", scale.weighted_kappa),
    ]


def _percent(found: Estimate) -> str:
    return f"{found.value:.1%} (95% CI {100 * found.low:.1f} to {100 * found.high:.1f})"


def _named(name: str, found: Estimate | None) -> list[str]:
    if found is None:
        return []
    return [f"{name} {found.value:z.2f} (95% CI {found.low:z.2f} to {found.high:z.2f})"]
