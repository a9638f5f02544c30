"""A coder played through a real project, from a file whose codes are known."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from codelearner.core import Project
from codelearner.core.forecast.estimate import Estimate
from codelearner.core.forecast.plan import ABANDON, STOP, Plan
from codelearner.core.importing import Source
from codelearner.core.learn.scoring import agreement
from codelearner.core.progress import Progress, silently
from codelearner.core.store.settings import Settings
from codelearner.core.study.labelled import Labelled, open_labelled

TESTED = 2000
"""The true accuracy is measured on at most this many of the segments left."""


@dataclass(frozen=True)
class Look:
    """What one retrain said, and what was true."""

    coded: int
    accuracy: Estimate | None
    at_end: Estimate | None
    """Its forecast of the accuracy at the last look."""
    plan: Plan
    truth: float


@dataclass(frozen=True)
class Simulation:
    segments: int
    settings: Settings
    features: str
    looks: tuple[Look, ...]

    @property
    def reached(self) -> Look | None:
        """The first look at which the machine truly met the target."""
        return next((look for look in self.looks if look.truth >= self.settings.target), None)

    @property
    def decision(self) -> Look | None:
        """Where a coder who followed the verdict would have ended."""
        return next((look for look in self.looks if look.plan.verdict in (STOP, ABANDON)), None)

    def took(self, look: Look) -> int | None:
        """The further labels that the target truly took, if it was reached."""
        later = (other for other in self.looks if other.coded >= look.coded)
        return next((o.coded - look.coded for o in later if o.truth >= self.settings.target), None)

    def document(self) -> dict[str, Any]:
        """Shares run from 0 to 1, and a count that is never reached is null."""
        looks = [
            {
                "coded": look.coded,
                "accuracy": look.accuracy,
                "true_accuracy": look.truth,
                "accuracy_at_end": look.at_end,
                "verdict": look.plan.verdict,
                "reason": look.plan.reason,
                "remaining": look.plan.remaining,
                "took": self.took(look),
            }
            for look in self.looks
        ]
        used = ("target", "budget", "order", "learner", "retrain_every", "seed", "multi")
        settings = {name: getattr(self.settings, name) for name in used}
        return {"segments": self.segments, **settings, "features": self.features, "looks": looks}


def run_simulation(source: Source, settings: Settings, progress: Progress = silently) -> Simulation:
    """Codes on to the budget whatever the verdict, to see what then happens."""
    with open_labelled(source) as file, TemporaryDirectory(prefix="codelearner-") as folder:
        segments = len(file.rows)
        settings = settings.changed(multi=file.multi, budget=settings.budget_for(segments))
        # Something must be left for the machine to be right or wrong about.
        end = min(settings.budget_for(segments), segments - min(segments // 5, TESTED))
        with _project(Path(folder) / "project", source, file, settings, progress) as project:
            looks = tuple(_play(project, file, end, progress))
            return Simulation(segments, settings, project.trained().status.features, looks)


def _project(
    folder: Path, source: Source, file: Labelled, settings: Settings, progress: Progress
) -> Project:
    options: dict[str, Any] = {
        field.name: getattr(part, field.name)
        for part in (source, settings)
        for field in fields(part)
        if field.name not in ("paths", "label")
    }
    project = Project.create(folder, source.paths, codes=file.codes, progress=progress, **options)
    if unknown := file.unlabelled.tolist():
        project.store.record(project.coder, "skip", skips=unknown)
    return project


def _play(project: Project, file: Labelled, end: int, progress: Progress) -> Iterator[Look]:
    settings, left = project.settings, np.ones(len(file.corpus), bool)
    shuffle = np.random.default_rng([settings.seed, 7]).permutation(file.rows)
    for coded in range(1, end + 1):
        segment = project.next_segment()
        assert segment
        project.label(segment.row, *file.known[segment.row])
        left[segment.row] = False
        if coded % settings.retrain_every == 0 or coded == end:
            status = project.retrain(progress)
            truth = _true_accuracy(project, file, shuffle[left[shuffle]][:TESTED].tolist())
            yield Look(coded, status.accuracy, status.accuracy_at(end), status.plan(), truth)
            progress("Coding", coded, end)


def _true_accuracy(project: Project, file: Labelled, rows: list[int]) -> float:
    training, named = project.trained(), project.codebook.named
    matrix = training.machine.snapshot.matrix
    chosen = matrix(ids for _, ids in training.codings(rows))
    labels = matrix([named(name).id for name in file.known[row]] for row in rows)
    return float(agreement(chosen, labels).mean())
