"""The report's sections, in the order in which they are read."""

from collections.abc import Iterator

from codelearner.core.forecast.formulas import FORMULAS
from codelearner.core.forecast.wording import goal
from codelearner.core.names import counted
from codelearner.core.results.agreement_blocks import (
    agreement_blocks,
    attempt_blocks,
    performance_blocks,
)
from codelearner.core.results.blocks import Block, Grid, Heading, Picture, coefficient, percent
from codelearner.core.results.prevalence import Shares
from codelearner.core.results.report import Report
from codelearner.core.results.report_methods import DRAWN, OTHERWISE, methods


def report_blocks(report: Report) -> Iterator[Block]:
    yield Heading(f"Coding report: {report.project}", 1)
    yield f"{report.date}. {_counts(report.prevalence)} Brackets hold 95% intervals."
    yield from (f"Warning: {warning}" for warning in report.warnings)
    sections = {
        "Prevalence": _prevalence(report),
        "The machine's accuracy": _accuracy(report),
        "Validation": _validation(report),
        "Agreement between coders": agreement_blocks(report.agreement),
        "Methods": [methods(report)],
        "Codebook": _codebook(report),
        "Reproducibility record": _record(report),
    }
    for title, blocks in sections.items():
        yield Heading(title)
        yield from blocks


def _counts(shares: Shares) -> str:
    skipped = f", {shares.skipped:,} skipped" if shares.skipped else ""
    return (
        f"{counted(shares.segments, 'segment')}: {shares.coded:,} coded{skipped}. "
        f"Checks (random, blind labels): {shares.checks:,}."
    )


def _prevalence(report: Report) -> Iterator[Block]:
    shares = report.prevalence
    if not (shares.coded and shares.shares):
        yield "No segment has a code yet."
        return
    if shares.coded == shares.segments:
        yield "Every segment is coded, so these shares are exact counts."
    elif shares.left:
        yield (
            "Coded segments are counted. The rest are estimated from the machine's probabilities, "
            + (
                "corrected by its errors on the checks. Quote these shares rather than a count of "
                "the machine's codes, which is biased."
                if shares.checks
                else "with no checks to correct them: code some segments in random order."
            )
        )
    if shares.skipped:
        yield "Skipped segments count as the machine would code them; the intervals allow any code."
    yield Picture("prevalence")
    yield _shares(shares)
    for name, group in report.groups.items():
        yield Heading(f"{report.by}: {name}", 3)
        yield _counts(group)
        yield _shares(group)


def _shares(shares: Shares) -> Grid:
    return Grid(
        ("Code", "Coded", "Share of all segments"),
        [(name, f"{shares.counts[name]:,}", percent(x)) for name, x in shares.shares.items()],
    )


def _accuracy(report: Report) -> Iterator[Block]:
    learning, settings = report.learning, report.record.settings
    if learning.accuracy:
        left = report.prevalence.left
        yield "The agreement with the coder to expect on " + (
            "the segments left to the machine." if left else "further segments like these."
        )
        rows = [
            ("Mean F1 of the sets" if settings.multi else "Accuracy", percent(learning.accuracy)),
            ("Kappa", coefficient(learning.kappa)),
            (f"Always guessing {learning.commonest}", f"{learning.baseline or 0:.1%}"),
            ("Target", goal(settings.target, settings.measure)),
        ]
        verdict = f"Verdict, with a budget of {counted(learning.budget, 'label')}"
        yield Grid((), [*rows, (verdict, learning.verdict)] if left else rows)
        yield Picture("curve")
    else:
        yield learning.reason
    if fit := learning.log_inverse:
        yield (
            f"The plain log-inverse fit to the learning curve, y = {FORMULAS[fit.formula]}, has "
            f"a = {fit.a:z.3f}, b = {fit.b:z.4f} and c = {fit.c:z.3f}, with y as a share."
        )
    if report.held_out:
        yield Heading("On the checks", 3)
        yield (
            f"Each of {counted(report.held_out.segments, 'check')} was coded by a model that had "
            "not seen its label."
        )
        yield from performance_blocks(report.held_out, overall=not learning.accuracy)
        if not report.validated:
            yield Picture("confusion")


def _validation(report: Report) -> Iterator[Block]:
    yield from attempt_blocks(report.validations)
    if report.validated:
        yield Picture("confusion")


def _codebook(report: Report) -> Iterator[Block]:
    rows = [
        (
            c.name + (f" (under {c.parent})" if c.parent else "") + " (retired)" * c.retired,
            c.definition,
        )
        for c in report.codebook
    ]
    yield Grid(("Code", "Definition"), rows, numeric=False) if rows else "There are no codes yet."


def _record(report: Report) -> Iterator[Block]:
    record, settings = report.record, report.record.settings
    rows = []
    for source in record.sources:
        size = f"{counted(source.rows, 'row')}, {source.segments:,} with a text"
        rows += [("Source", f"{source.name}: {size}"), ("Data SHA-256", source.sha256)]
    rows += [("Labels SHA-256", record.journal_sha256)]
    rows += [("Coder", f"{name}: {counted(n, 'segment')}") for name, n in record.coders.items()]
    rows += [
        ("Sampling", f"{n:,} {DRAWN.get(draw, OTHERWISE)}") for draw, n in record.draws.items()
    ]
    rows += [
        ("Seed", str(settings.seed)),
        ("Learner", settings.learner),
        ("Features", record.features),
        ("Versions", ", ".join(f"{name} {number}" for name, number in record.versions.items())),
    ]
    yield Grid((), rows, numeric=False)
