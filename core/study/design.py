"""Which samples a study draws, with defaults that suit the file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from codelearner.core.arrays import Rows
from codelearner.core.errors import CodeLearnerError

STEPS = 20
LARGEST_TEST = 1000
MOST_SAMPLES = 100_000
_USUAL_CODES = 25
_FEWEST_REPS, _MOST_REPS = 3, 100


@dataclass(frozen=True)
class Effort:
    """How far the defaults go."""

    largest: int
    reps: int
    """At that size, with the usual number of codes."""
    pool: int
    """Samples come from at least this many of the labelled segments, if there are so many."""


COUNTING = Effort(largest=26_000, reps=50, pool=30_000)
"""For the Bayes-Markov classifier, which trains in milliseconds."""
SOLVING = Effort(largest=1000, reps=10, pool=4000)


@dataclass(frozen=True)
class Design:
    largest: int
    step: int
    test_size: int
    reps: int
    pool: int
    """How many segments have their features made."""
    seed: int = 0

    @property
    def sizes(self) -> Rows:
        return np.arange(0, self.largest + 1, self.step)

    def samples(self, segments: int) -> Iterator[tuple[Rows, Rows]]:
        """A fresh training sample and a disjoint test sample for each size above 0, repeatedly."""
        rng = np.random.default_rng([self.seed, 1])
        for _ in range(self.reps):
            for size in self.sizes[1:]:
                drawn = rng.choice(segments, size + self.test_size, replace=False)
                yield drawn[:size], drawn[size:]


def design_for(
    segments: int,
    codes: int,
    learners: Sequence[str],
    largest: int | None = None,
    step: int | None = None,
    test_size: int | None = None,
    reps: int | None = None,
    seed: int = 0,
) -> Design:
    """Fills in what the user left open, for a file with this many labelled segments."""
    effort = COUNTING if all(name.startswith("bmc-") for name in learners) else SOLVING
    spare = segments - (largest or step or 1)
    test_size = test_size or max(min(segments // 5, LARGEST_TEST, spare), 1)
    if test_size > spare:
        raise CodeLearnerError(
            f"Training on {segments - spare:,} and testing on {test_size:,} needs more than the "
            f"{segments:,} labelled segments in the file: lower --max, --step or --test-size."
        )
    if largest and step and step > largest:
        raise CodeLearnerError(f"A step of {step:,} is past --max {largest:,}: lower --step.")
    room = largest or min(segments - test_size, max(effort.largest, step or 0))
    step = step or _step(room, exact=bool(largest))
    steps = room // step
    reps = reps or _reps(effort, room, codes)
    if steps * reps > MOST_SAMPLES:
        raise CodeLearnerError(
            f"That is {steps * reps:,} trainings a learner, and the limit is {MOST_SAMPLES:,}: "
            "raise --step or lower --reps."
        )
    pool = max(effort.pool, 2 * (steps * step + test_size))
    return Design(steps * step, step, test_size, reps, pool, seed)


def _step(room: int, exact: bool) -> int:
    """About a twentieth of the room and, for a --max that was typed, one that lands on it."""
    counts = sorted(range(STEPS // 2, 2 * STEPS), key=lambda count: abs(count - STEPS))
    steps = next((count for count in counts if exact and room % count == 0), STEPS)
    return room // steps if room >= 2 * STEPS else 1


def _reps(effort: Effort, largest: int, codes: int) -> int:
    """Small samples are noisy and cheap, so they get more. Every code adds to the cost of a fit."""
    afforded = effort.reps * effort.largest / largest * min(_USUAL_CODES / codes, 1)
    return min(max(round(afforded), _FEWEST_REPS), _MOST_REPS)
