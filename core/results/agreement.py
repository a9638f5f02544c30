"""How well the coders agree with each other, before any disagreement was settled."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from codelearner.core.forecast.estimate import Estimate
from codelearner.core.results.comparison import Answers, mean_agreement, uses
from codelearner.core.results.reliability import MISSING, Reliability, ratings_of, reliability
from codelearner.core.results.scale import ScaleAgreement, scale_agreement
from codelearner.core.store.events import Draw
from codelearner.core.store.labels import Label, opinions
from codelearner.core.store.ledger import Ledger

FEWEST_TO_WARN = 10
MOST_PAIRS = 45
_MOST_TO_WARN_ON = 1000
"""The warning is worked out at each retrain, between two keys."""


@dataclass(frozen=True)
class Pair:
    coders: tuple[str, str]
    overall: Reliability
    scale: ScaleAgreement | None


@dataclass(frozen=True)
class CodeAgreement:
    name: str
    used: int
    """The segments to which at least one coder gave it."""
    figures: Reliability
    """On whether the code applies."""


@dataclass(frozen=True)
class CoderAgreement:
    coders: tuple[str, ...]
    overall: Reliability
    """On the whole label: two sets of codes agree only if they are the same."""
    set_f1: Estimate | None
    """With several codes a segment, the measure that gives credit for a partial match."""
    by_code: tuple[CodeAgreement, ...]
    pairs: tuple[Pair, ...]
    """The pairs of coders who share most segments, up to `MOST_PAIRS`."""
    disagreed: int
    unsettled: int


def agreement_of(ledger: Ledger) -> CoderAgreement | None:
    """The figures, with 95% intervals. None until two coders have coded the same segment."""
    by_row = overlap(ledger)
    if not by_row:
        return None
    segments = list(by_row.values())
    coders = _coders(segments)
    ratings = ratings_of(segments, coders)
    used, by_code = uses(segments), []
    for code in (code for code in ledger.codebook.codes if code in used):
        applies = np.where(ratings == MISSING, MISSING, 0)
        for index, coder in used[code]:
            applies[index, coders.index(coder)] = 1
        count = int((applies == 1).any(axis=1).sum())
        by_code.append(CodeAgreement(code.name, count, reliability(applies)))
    shared = Counter(
        pair for answers in segments for pair in combinations(sorted(answers, key=coders.index), 2)
    )
    return CoderAgreement(
        coders,
        reliability(ratings),
        mean_agreement(segments) if ledger.settings.multi else None,
        tuple(by_code),
        tuple(_pair(ledger, segments, *pair) for pair, _ in shared.most_common(MOST_PAIRS)),
        sum(map(_differ, segments)),
        len(disagreements(ledger)),
    )


def overlap(ledger: Ledger, most: int | None = None) -> dict[int, Answers]:
    """By row, each coder's codes for the segments that two or more coded before any settling.

    Of more than `most` such segments, it takes an even spread.
    """
    resolve = ledger.codebook.resolve
    rows = [row for row, labels in ledger.labels.items() if len(labels) > 1]
    step = 1 + len(rows) // (most + 1) if most else 1
    found = ((row, _comparable(ledger.labels[row])) for row in rows[::step])
    return {
        row: {coder: resolve(ids) for coder, ids in given.items()}
        for row, given in found
        if len(given) > 1
    }


def disagreements(ledger: Ledger) -> list[int]:
    """The rows whose coders differ and that nobody has settled, in the order they were coded."""
    return [
        row
        for row, answers in overlap(ledger).items()
        if _differ(answers) and all(event.draw != Draw.SETTLE for _, event in ledger.labels[row])
    ]


def below_target(ledger: Ledger) -> str | None:
    """A warning, if the coders agree with each other less than the machine is asked to."""
    segments, settings = list(overlap(ledger, _MOST_TO_WARN_ON).values()), ledger.settings
    if len(segments) < FEWEST_TO_WARN:
        return None
    by_kappa = settings.measure == "kappa"
    ratings = ratings_of(segments, _coders(segments))
    found = reliability(ratings).kappa if by_kappa else mean_agreement(segments)
    if not found or round(found.value, 2) >= settings.target:
        return None
    form = "{:.2f}" if by_kappa else "{:.0%}"
    value, low, high, target = map(
        form.format, (found.value, found.low, found.high, settings.target)
    )
    return (
        f"The coders' own {'kappa' if by_kappa else 'agreement'} is {value} (95% interval {low} to "
        f"{high}) on {len(segments):,} segments, below the target of {target}: sharpen the "
        "codebook or lower the target."
    )


def _comparable(labels: Sequence[Label]) -> dict[str, Sequence[str]]:
    """A recoding after a split is left out if another coder answered under the old codebook."""
    kept: list[Label] = []
    for codes, event in labels:
        if event.draw != Draw.RECODE or len({earlier.coder for _, earlier in kept}) < 2:
            kept.append((codes, event))
    return opinions(kept)


def _pair(ledger: Ledger, segments: Sequence[Answers], first: str, second: str) -> Pair:
    shared = [answers for answers in segments if first in answers and second in answers]
    scale = None
    if ledger.settings.scale:
        scale = scale_agreement(((a[first], a[second]) for a in shared), ledger.codebook.active)
    return Pair((first, second), reliability(ratings_of(shared, (first, second))), scale)


def _coders(segments: Sequence[Answers]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(coder for answers in segments for coder in answers))


def _differ(answers: Answers) -> bool:
    return len(set(answers.values())) > 1
