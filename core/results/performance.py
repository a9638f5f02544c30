"""The machine's codes against a coder's: overall, code by code, and what it mistook for what."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from codelearner.core.forecast.estimate import Estimate, wilson
from codelearner.core.results.comparison import Answers, mean_agreement
from codelearner.core.results.reliability import LEVEL, ratings_of, reliability
from codelearner.core.results.scale import ScaleAgreement, scale_agreement, scale_points
from codelearner.core.store.codebook import Codebook
from codelearner.core.store.settings import Settings

CODER, MACHINE = "coder", "machine"


@dataclass(frozen=True)
class CodePerformance:
    name: str
    by_coder: int
    by_machine: int
    by_both: int
    precision: Estimate | None
    recall: Estimate | None


@dataclass(frozen=True)
class Performance:
    segments: int
    sets: bool
    """Whether a segment may have several codes."""
    accuracy: Estimate
    """With several codes a segment, the mean F1 of the two sets."""
    kappa: Estimate | None
    """With several codes a segment, on whether the two sets are the same."""
    by_code: tuple[CodePerformance, ...]
    """The codes that either gave."""
    confusion: tuple[tuple[int, ...], ...]
    """The coder's code down and the machine's across, as in `by_code`. With sets of codes, each
    code that the machine missed is paired with each that it added."""
    scale: ScaleAgreement | None


def performance(segments: Sequence[Answers], codebook: Codebook, settings: Settings) -> Performance:
    """Each segment has an answer from `CODER` and one from `MACHINE`. Intervals are 95%."""
    pairs = [(answers[CODER], answers[MACHINE]) for answers in segments]
    by_coder = Counter(code for own, _ in pairs for code in own)
    by_machine = Counter(code for _, guessed in pairs for code in guessed)
    by_both = Counter(code for own, guessed in pairs for code in own if code in guessed)
    ordered = scale_points(codebook.codes) if settings.scale else codebook.codes
    codes = [code for code in ordered if by_coder[code] or by_machine[code]]
    cells = Counter(
        (missed.id, added.id)
        for own, guessed in pairs
        for missed, added in product(set(own) - set(guessed), set(guessed) - set(own))
    )
    cells.update({(code.id, code.id): count for code, count in by_both.items()})
    return Performance(
        len(segments),
        settings.multi,
        mean_agreement(segments),
        reliability(ratings_of(segments, (CODER, MACHINE))).kappa,
        tuple(
            CodePerformance(
                code.name,
                by_coder[code],
                by_machine[code],
                by_both[code],
                _share(by_both[code], by_machine[code]),
                _share(by_both[code], by_coder[code]),
            )
            for code in codes
        ),
        tuple(tuple(cells[own.id, guess.id] for guess in codes) for own in codes),
        scale_agreement(pairs, codebook.active) if settings.scale else None,
    )


def _share(part: int, whole: int) -> Estimate | None:
    return wilson(part, whole, LEVEL) if whole else None
