"""Validations and coder agreement in words and tables, for the report and the app alike."""

from collections.abc import Iterator, Sequence

from codelearner.core.names import counted
from codelearner.core.results.agreement import CoderAgreement
from codelearner.core.results.blocks import Block, Grid, Heading, coefficient, day, percent
from codelearner.core.results.performance import Performance
from codelearner.core.results.reliability import Reliability
from codelearner.core.results.scale import ScaleAgreement
from codelearner.core.results.validation import Attempt


def attempt_blocks(attempts: Sequence[Attempt]) -> Iterator[Block]:
    """The latest attempt first."""
    if not attempts:
        yield "No validation has been run."
    for attempt in reversed(attempts):
        yield Heading(f"Attempt {attempt.number} of {len(attempts)}, {day(attempt.at)}", 3)
        yield _progress(attempt)
        if attempt.figures:
            yield from performance_blocks(attempt.figures)
    if any(attempt.figures for attempt in attempts):
        yield (
            "Brackets hold 95% intervals. These figures are the frozen model's: an export uses a "
            "model that has learned from more labels, these among them."
        )


def performance_blocks(figures: Performance, overall: bool = True) -> Iterator[Block]:
    sets = figures.sets
    rows = [
        ("Accuracy (mean F1 of the sets)" if sets else "Accuracy", percent(figures.accuracy)),
        ("Cohen's kappa, whole sets" if sets else "Cohen's kappa", coefficient(figures.kappa)),
    ]
    if rows := (rows if overall else []) + _scale_rows(figures.scale):
        yield Grid((), rows)
    yield Grid(
        ("Code", "Coder", "Machine", "Precision", "Recall"),
        [
            (c.name, f"{c.by_coder:,}", f"{c.by_machine:,}", *map(percent, (c.precision, c.recall)))
            for c in figures.by_code
        ],
    )


def agreement_blocks(agreement: CoderAgreement | None) -> Iterator[Block]:
    if agreement is None:
        yield "No segment has been coded by two people."
        return
    several = len(agreement.coders) > 2
    yield (
        f"{counted(agreement.overall.segments, 'segment')} coded by "
        f"{'two or more of ' if several else ''}{with_and(agreement.coders)}. They differed on "
        f"{agreement.disagreed:,}, with {agreement.unsettled:,} still to settle. The figures are "
        "from before any settling, with 95% intervals."
    )
    names = ["Percent agreement", f"{kappa_name(agreement)} kappa", "Krippendorff's alpha"]
    if agreement.set_f1:
        names = [f"{name}, whole sets" for name in names]
    rows = list(zip(names, _cells(agreement.overall), strict=True))
    if agreement.set_f1:
        rows.insert(0, ("Mean F1 of the sets", percent(agreement.set_f1)))
    yield Grid((), rows if several else [*rows, *_scale_rows(agreement.pairs[0].scale)])
    yield Grid(
        ("Code", "Used", "Agreement", "Kappa", "Alpha"),
        [(code.name, f"{code.used:,}", *_cells(code.figures)) for code in agreement.by_code],
    )
    if several:
        yield from _pair_blocks(agreement)


def kappa_name(agreement: CoderAgreement) -> str:
    return "Conger's" if len(agreement.coders) > 2 else "Cohen's"


def with_and(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _progress(attempt: Attempt) -> str:
    parts = [f"{attempt.coded:,} coded blind"]
    if attempt.skipped:
        parts.append(f"{attempt.skipped:,} skipped")
    if attempt.not_blind:
        parts.append(f"{attempt.not_blind:,} left out as not coded blind")
    said = (
        f"The model was frozen at {counted(attempt.trained_on, 'label')}. Of a random sample of "
        f"{attempt.size:,}: {with_and(parts)}."
    )
    if attempt.finished:
        return said
    if attempt.replaced:
        return f"{said} It was left unfinished, and has no figures."
    return f"{said} Unfinished: the figures appear after {attempt.waiting:,} more."


def _pair_blocks(agreement: CoderAgreement) -> Iterator[Block]:
    pairs = [(with_and(pair.coders), pair) for pair in agreement.pairs]
    yield Heading("The pairs who share most segments", 3)
    yield Grid(
        ("Coders", "Segments", "Agreement", "Cohen's kappa"),
        [(name, f"{p.overall.segments:,}", *_cells(p.overall)[:2]) for name, p in pairs],
    )
    if scaled := [(name, dict(_scale_rows(pair.scale))) for name, pair in pairs if pair.scale]:
        yield Grid(("Coders", *scaled[0][1]), [(name, *row.values()) for name, row in scaled])


def _cells(figures: Reliability) -> tuple[str, str, str]:
    return percent(figures.percent), coefficient(figures.kappa), coefficient(figures.alpha)


def _scale_rows(scale: ScaleAgreement | None) -> list[tuple[str, str]]:
    if scale is None:
        return []
    return [
        ("Pearson's r", coefficient(scale.r)),
        ("Exact agreement", percent(scale.exact)),
        ("Within one point", percent(scale.adjacent)),
        ("Quadratic weighted kappa", coefficient(scale.weighted_kappa)),
    ]
