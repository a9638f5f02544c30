"""The paper's study on one labelled file, with any number of learners."""

import csv
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from scipy.special import stdtrit

from codelearner.core.errors import CodeLearnerError
from codelearner.core.forecast.estimate import Estimate
from codelearner.core.forecast.formulas import FORMULAS
from codelearner.core.learn.catalogue import build
from codelearner.core.learn.encoder import Encoder
from codelearner.core.learn.vectors import VectorCache
from codelearner.core.names import folded
from codelearner.core.progress import Progress, silently
from codelearner.core.store.codebook import Code
from codelearner.core.store.settings import Settings
from codelearner.core.study.design import Design
from codelearner.core.study.harness import Trial, run_trial
from codelearner.core.study.labelled import Labelled


@dataclass(frozen=True)
class Study:
    """Its rates are in percent."""

    design: Design
    segments: int
    pool: int
    """How many of the labelled segments the samples were drawn from."""
    codes: int
    multi: bool
    commonest: float
    chance: float
    trials: tuple[Trial, ...]
    notes: tuple[str, ...] = ()

    def gain(self, trial: Trial) -> Estimate | None:
        """The lead over the first learner at the largest size, with a paired 95% t interval."""
        gains = trial.scores[:, -1] - self.trials[0].scores[:, -1]
        if len(gains) < 2:
            return None
        half = float(stdtrit(len(gains) - 1, 0.975) * gains.std(ddof=1) / np.sqrt(len(gains)))
        mean = float(gains.mean())
        return Estimate(mean, mean - half, mean + half)

    def document(self) -> dict[str, Any]:
        """The first learner's figures stand at the top level, and every learner's in a list."""
        learners = [_document(trial) for trial in self.trials]
        for entry, trial in zip(learners[1:], self.trials[1:], strict=True):
            entry["gain"] = self.gain(trial)
        about = ("segments", "pool", "codes", "multi", "commonest", "chance", "notes")
        design = {name: part for name, part in asdict(self.design).items() if name != "pool"}
        facts = {name: getattr(self, name) for name in about}
        return {**facts, "design": design, **learners[0], "learners": learners}

    def write_scores(self, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["learner", "repetition", "size", "accuracy"])
            writer.writerows(
                [trial.learner, rep + 1, trial.sizes[column], round(score, 6)]
                for trial in self.trials
                for (rep, column), score in np.ndenumerate(trial.scores)
            )


def learner_names(typed: Sequence[str]) -> list[str]:
    """Each learner once, refusing any that a project would refuse."""
    return list(dict.fromkeys(Settings(learner=folded(name)).learner for name in typed))


def run_study(
    file: Labelled,
    names: Sequence[str],
    design: Design,
    encoder: str,
    progress: Progress = silently,
) -> Study:
    rng = np.random.default_rng([design.seed, 3])
    pool = np.sort(rng.permutation(len(file.rows))[: design.pool])
    rows, labels = file.rows[pool], file.labels[pool]
    # As in a project, a learner is set up on the texts, coded or not, before it sees any label.
    sample = np.union1d(rows, rng.permutation(file.unlabelled)[: design.pool - len(pool)])
    codes, trials, notes = [Code(name, name) for name in file.codes], [], []
    with TemporaryDirectory(prefix="codelearner-") as folder:
        vectors = None
        if "auto" in names and encoder != "off":
            try:
                vectors = VectorCache(Encoder(encoder, progress), Path(folder))
            except CodeLearnerError as error:
                notes.append(f"The auto learner had no sentence vectors: {error}.")
            else:
                vectors.fill([segment.text for segment in file.corpus.read(sample)], progress)
        for name in names:
            progress(f"Testing {name}", 0, 0)
            learner = build(name, file.corpus, sample, codes, design.seed, vectors)
            features = learner.features(file.corpus, rows)
            trials.append(run_trial(name, learner, features, labels, design, progress))
    counts = len(file.rows), len(pool), len(codes)
    rates = 100 * file.commonest_rate(), 100 * file.chance_rate()
    return Study(design, *counts, file.multi, *rates, tuple(trials), tuple(notes))


def _document(trial: Trial) -> dict[str, Any]:
    def measure(name: str) -> dict[str, dict[str, Any]]:
        """By split and then by formula, with None for a fit that failed."""
        return {
            key: {formula: getattr(split.formulas.get(formula), name, None) for formula in FORMULAS}
            for key, split in trial.splits.items()
        }

    points = zip(trial.sizes.tolist(), trial.means.tolist(), trial.sds.tolist(), strict=True)
    return {
        "learner": trial.learner,
        "curve": [{"size": size, "mean": mean, "sd": sd} for size, mean, sd in points],
        "splits": {key: {"size": s.size, "failure": s.failure} for key, s in trial.splits.items()},
        **{name: measure(name) for name in ("mse", "interpolation_mse", "ratio", "mad", "fit")},
    }
