"""The CodeLearner paper's trials on its two public corpora, beside the paper's own figures.

    python tests/benchmarks/papers.py CORPORA [--seed N] [--speed]

CORPORA holds maptask.csv (text, label, speaker) and federalist.csv (text, label). With --speed,
the Map Task run is also timed against scikit-learn's MultinomialNB.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from sklearn.naive_bayes import MultinomialNB

from codelearner.core.importing import Source
from codelearner.core.learn.bayes_markov import BayesMarkov
from codelearner.core.study.design import design_for
from codelearner.core.study.harness import run_trial
from codelearner.core.study.labelled import open_labelled

# Table 4: the speaker column, then the largest size, the step, the test size and the repetitions.
TABLE_4 = {"maptask": ("speaker", 26_000, 1300, 1000, 50), "federalist": (None, 500, 25, 80, 100)}
# Table 5's mean and SD, then the MSEs of Tables 6 and 7: exponential, power, log-inverse.
PAPER = {
    ("maptask", "c2"): (60.40, 1.43, (5.86, 2.70, 2.57), (9.60, 2.94, 2.70)),
    ("maptask", "w1"): (60.40, 1.37, (11.37, 2.29, 2.14), (19.32, 2.13, 2.08)),
    ("federalist", "c2"): (80.09, 4.04, (29.03, 33.13, 19.96), (39.96, 120.95, 23.99)),
    ("federalist", "w1"): (84.15, 3.83, (31.38, 26.07, 17.01), (75.23, 34.46, 19.03)),
}


def rival(counts, labels, design):
    """The same samples. It is given only the n-grams' columns, which are all that it needs."""
    codes = labels.argmax(axis=1)
    return [
        np.mean(
            MultinomialNB().fit(counts[train], codes[train]).predict(counts[test]) == codes[test]
        )
        for train, test in design.samples(len(codes))
    ]


def timed(job, *arguments):
    start = time.process_time()
    return job(*arguments), time.process_time() - start


def show(trial, mean, sd, *paper):
    print(f"  accuracy {trial.means[-1]:.2f} ({trial.sds[-1]:.2f}); paper {mean:.2f} ({sd:.2f})")
    for (name, split), theirs in zip(trial.splits.items(), paper, strict=True):
        for (formula, found), mse in zip(split.formulas.items(), theirs, strict=True):
            figures = f"MSE {found.mse:6.2f}; paper {mse:6.2f}; ratio {found.ratio:.2f}"
            print(f"  {name} {formula:12} {figures}; MAD {found.mad:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--speed", action="store_true")
    asked = parser.parse_args()
    splits = []
    for corpus, (speaker, *settings) in TABLE_4.items():
        path = asked.corpora / f"{corpus}.csv"
        with open_labelled(Source.of(path, text="text", label="label", speaker=speaker)) as file:
            print(
                f"{corpus}: commonest {file.commonest_rate():.2%}, chance {file.chance_rate():.2%}"
            )
            design = design_for(len(file.rows), len(file.codes), [], *settings, asked.seed)
            for mode in ("c2", "w1"):
                learner = BayesMarkov(file.corpus, file.rows, mode[0], int(mode[1]))
                counts = learner.features(file.corpus, file.rows)
                trial, ours = timed(run_trial, mode, learner, counts, file.labels, design)
                print(f"{corpus} {mode}")
                show(trial, *PAPER[corpus, mode])
                splits.append(trial.splits)
                if asked.speed and corpus == "maptask":
                    _, theirs = timed(rival, counts[:, : len(learner.grams)], file.labels, design)
                    print(f"  {ours:.1f} s; MultinomialNB {theirs:.1f} s: {theirs / ours:.1f}x")
    for name in splits[0]:
        ratios = [[found.ratio for found in each[name].formulas.values()] for each in splits]
        print(f"median ratios at {name}:", np.median(ratios, axis=0).round(2))
    trials = [split.formulas for each in splits for split in each.values()]
    for other in ("exponential", "power"):
        wins = sum(found["log-inverse"].mse < found[other].mse for found in trials)
        print(f"log-inverse beats {other} in {wins} of {len(trials)}")


if __name__ == "__main__":
    main()
