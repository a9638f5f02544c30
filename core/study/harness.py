"""The paper's test harness (section 3.2): train on growing random samples, test on others."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import tee
from typing import Any

import numpy as np

from codelearner.core.arrays import Flags, Floats, Rows
from codelearner.core.learn.auto import KernelModel, evenly
from codelearner.core.learn.bayes_markov import BayesMarkov
from codelearner.core.learn.calibration import Calibration
from codelearner.core.learn.protocol import Learner, Model
from codelearner.core.learn.scoring import agreement
from codelearner.core.learn.trials import KernelTrial, RefitTrial
from codelearner.core.progress import Progress, silently
from codelearner.core.study.design import Design
from codelearner.core.study.extrapolation import SPLITS, Split, split_at

_ONE_CODE = Calibration(multi=False, sharpness=1)
_MOST_HELD = 300


@dataclass(frozen=True)
class Trial:
    """One learner's scores in percent, repetitions by training sizes."""

    learner: str
    sizes: Rows
    scores: Floats

    @property
    def means(self) -> Floats:
        return np.asarray(self.scores.mean(axis=0))

    @property
    def sds(self) -> Floats:
        """Zero if there was only one repetition."""
        return np.asarray(self.scores.std(axis=0, ddof=min(len(self.scores) - 1, 1)))

    @cached_property
    def splits(self) -> Mapping[str, Split]:
        return {name: split_at(share, self.sizes, self.scores) for name, share in SPLITS.items()}


def run_trial(
    name: str,
    learner: Learner[Any],
    features: Any,
    labels: Flags,
    design: Design,
    progress: Progress = silently,
) -> Trial:
    """The samples depend on the design alone, so every learner gets the same ones."""
    multi = bool((labels.sum(axis=1) != 1).any())
    samples, again = tee(design.samples(len(labels)))
    models = _models(learner, features, labels, (train for train, _ in again))
    scores = np.empty((design.reps, len(design.sizes) - 1))
    for index, (model, (train, test)) in enumerate(zip(models, samples, strict=True)):
        rule = _set_rule(learner, model, features[train], labels[train]) if multi else _ONE_CODE
        scores.flat[index] = agreement(
            rule.chosen(model.scores(features[test])), labels[test]
        ).mean()
        progress(f"Testing {name}", index + 1, scores.size)
    return Trial(name, design.sizes, 100 * np.column_stack([_guesses(labels, design), scores]))


def _models(
    learner: Learner[Any], features: Any, labels: Flags, samples: Iterable[Rows]
) -> Iterator[Model[Any]]:
    if isinstance(learner, BayesMarkov):
        return learner.fit_each(features, labels, samples)
    return (learner.fit(features[sample], labels[sample]) for sample in samples)


def _set_rule(
    learner: Learner[Any], model: Model[Any], features: Any, labels: Flags
) -> Calibration:
    """How scores become sets of codes: learned as in a project, from the training sample alone."""
    if isinstance(model, KernelModel):
        held, scores = evenly(len(labels), len(model.held_out)), model.held_out
        usual = KernelTrial.usual_sharpness
    else:
        # One fold, where a project takes ten: the study is hundreds of fits as it is.
        held, kept = np.split(np.arange(len(labels)), [min(len(labels) // 4 + 1, _MOST_HELD)])
        scores = learner.fit(features[kept], labels[kept]).scores(features[held])
        usual = RefitTrial.usual_sharpness
    return Calibration.fitted(scores, labels[held], np.ones(len(held), bool), True, usual)


def _guesses(labels: Flags, design: Design) -> list[float]:
    """The scores at size zero, where a classifier picks any one code at random."""
    rng, scores = np.random.default_rng([design.seed, 0]), []
    for _ in range(design.reps):
        test = labels[rng.choice(len(labels), design.test_size, replace=False)]
        scores.append(float(agreement(_ONE_CODE.chosen(rng.random(test.shape)), test).mean()))
    return scores
