"""Everything that a report says, as plain data. Its JSON form is these fields as they stand."""

import time
from dataclasses import dataclass

import numpy as np

from codelearner.core.forecast.estimate import Estimate
from codelearner.core.forecast.formulas import Fit
from codelearner.core.forecast.plan import FEWEST_CHECKS
from codelearner.core.forecast.status import Status
from codelearner.core.learn.machine import Machine
from codelearner.core.progress import Progress, silently
from codelearner.core.results.agreement import CoderAgreement, agreement_of
from codelearner.core.results.blocks import day, printable
from codelearner.core.results.grouping import groups_by
from codelearner.core.results.performance import CODER, MACHINE, Performance, performance
from codelearner.core.results.prevalence import Census, Shares
from codelearner.core.results.provenance import Provenance, provenance
from codelearner.core.results.reliability import LEVEL
from codelearner.core.results.validation import Attempt, attempts
from codelearner.core.store.store import Store
from codelearner.core.training import Trained

_FORECAST_POINTS = 25


@dataclass(frozen=True)
class CodeEntry:
    name: str
    definition: str
    parent: str
    retired: bool


@dataclass(frozen=True)
class Learning:
    """Where the machine stands. The figures are None before there are enough checks."""

    accuracy: Estimate | None
    """On the segments left to the machine."""
    kappa: Estimate | None
    commonest: str
    baseline: float | None
    """The accuracy of always guessing the commonest code."""
    verdict: str
    reason: str
    target_accuracy: float
    budget: int
    curve: tuple[tuple[int, float], ...]
    log_inverse: Fit | None
    forecast: tuple[tuple[int, Estimate], ...]


@dataclass(frozen=True)
class Report:
    """Every interval is 95%. No field holds a segment's text."""

    project: str
    date: str
    warnings: tuple[str, ...]
    codebook: tuple[CodeEntry, ...]
    learning: Learning
    held_out: Performance | None
    """On the checks, each coded by a model that had not seen its label."""
    validations: tuple[Attempt, ...]
    agreement: CoderAgreement | None
    prevalence: Shares
    by: str | None
    groups: dict[str, Shares]
    record: Provenance

    @property
    def validated(self) -> Attempt | None:
        """The latest validation that has figures."""
        return next((attempt for attempt in reversed(self.validations) if attempt.figures), None)


def make_report(
    name: str,
    store: Store,
    trained: Trained,
    by: str | None = None,
    progress: Progress = silently,
) -> Report:
    """`by` names a source column for whose every value the shares are given too."""
    store.refresh()
    grouping = None if by is None else groups_by(store.corpus, by)
    training = trained(progress)
    machine, ledger = training.machine, store.ledger
    census, book = Census(machine, machine.corpus, machine.snapshot), machine.snapshot.codebook
    return Report(
        printable(name),
        day(time.time()),
        machine.snapshot.warnings,
        tuple(
            CodeEntry(c.name, c.definition, p.name if (p := book.parent_of(c)) else "", c.retired)
            for _, c in book.outline()
        ),
        _learning(training.status),
        _held_out(machine),
        tuple(attempts(ledger)),
        agreement_of(ledger),
        census.shares(),
        grouping.column if grouping else None,
        census.by(grouping, progress) if grouping else {},
        provenance(store, machine.features),
    )


def _learning(status: Status) -> Learning:
    plan, projection = status.plan(), status.projection
    end = min(max(status.budget, 2 * status.coded), status.segments - status.skipped)
    sizes = np.unique(np.linspace(status.coded, end, _FORECAST_POINTS).astype(int)).tolist()
    return Learning(
        status.accuracy_at(status.coded, LEVEL),
        status.kappa_at(status.coded, LEVEL),
        status.commonest,
        status.baseline,
        plan.verdict,
        plan.reason,
        projection.now.accuracy_for(plan.target, plan.measure) if projection else plan.target,
        status.budget,
        status.curve,
        status.plain_fit,
        tuple((size, ahead) for size in sizes if (ahead := status.accuracy_at(size, LEVEL))),
    )


def _held_out(machine: Machine) -> Performance | None:
    snapshot, evidence = machine.snapshot, machine.evidence
    checks = snapshot.checks[evidence.positions]
    if checks.sum() < FEWEST_CHECKS or not snapshot.codes:
        return None
    codes = np.array(snapshot.codes, object)
    positions, chosen = evidence.positions[checks], evidence.held_out.chosen[checks]
    segments = [
        {CODER: snapshot.codebook.resolve(snapshot.decisions[at].blind), MACHINE: tuple(codes[own])}
        for at, own in zip(positions.tolist(), chosen, strict=True)
    ]
    return performance(segments, snapshot.codebook, snapshot.settings)
