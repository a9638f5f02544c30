"""The learner's other jobs: whole transcripts, several codes a segment, slips and strange texts.

python tests/benchmarks/learner_tasks.py CORPORA --cache vectors [--only slips]
"""

import csv
import warnings

import numpy as np
from forecast_tasks import load
from learner_curves import calibration_error
from learner_pool import CORPORA, arguments, plain_vectors, pool_of
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from codelearner.core.learn.scoring import agreement

SEEDS = (10, 11, 12)


def dialogues(corpora, cache):
    """All of Map Task, each quarter of its dialogues coded by a model of the other three."""
    with (corpora / "maptask.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    rng = np.random.default_rng(SEEDS[0])
    names, dialogue = np.unique([row["group"] for row in rows], return_inverse=True)
    folds, scores = rng.permutation(len(names))[dialogue] % 4, []
    with pool_of(rows, cache) as pool:
        for fold in range(4):
            machine = pool.train(map(pool.decision, rng.permutation(np.flatnonzero(folds != fold))))
            scores.append(pool.scored(machine)[0])
            print(f"  fold {fold}: {scores[-1].mean():.1%}", flush=True)
    print(f"Map Task, whole dialogues held out: {np.concatenate(scores).mean():.1%}")


def sets(corpora, cache):
    """The rival gets twice the labels, and the C and threshold that do best on the test itself."""
    rows = load(corpora / "nhs_feedback_multi.csv")
    with pool_of(rows, cache) as pool:
        for order, sizes in ("random", [800]), ("uncertainty", range(20, 801, 20)):
            lasts = (list(pool.play(order, seed, sizes))[-1] for seed in SEEDS)
            mean = np.mean([pool.scored(machine)[0].mean() for machine in lasts])
            print(f"Set F1 at 800 labels in {order} order: {mean:.3f}")
        labels = pool.snapshot(()).matrix(pool.gold)
    vectors, found = plain_vectors([row["text"] for row in rows], cache), []
    for seed in SEEDS:
        train, test = np.split(np.random.default_rng(seed).permutation(len(rows)), [1600])
        for strength in (1, 10, 100):
            model = OneVsRestClassifier(LogisticRegression(C=strength, max_iter=300))
            with warnings.catch_warnings(action="ignore"):  # a code that the sample lacks
                chances = model.fit(vectors[train], labels[train]).predict_proba(vectors[test])
            cuts = np.arange(0.05, 0.7, 0.025)
            found.append(max(agreement(chances > cut, labels[test]).mean() for cut in cuts))
    best = np.reshape(found, (len(SEEDS), -1)).mean(axis=0).max()
    print(f"Set F1 of one-vs-rest logistic regression at 1,600 random labels: {best:.3f}")


def slips(corpora, cache):
    """40 of 800 random labels are changed to another code, drawn evenly."""
    shares = []
    for name in CORPORA:
        with pool_of(load(corpora / f"{name}.csv"), cache) as pool:
            codes = sorted({label[0] for label in pool.gold})
            for rng in map(np.random.default_rng, SEEDS):
                rows = rng.permutation(len(pool.gold))[:800].tolist()
                wrong = {
                    row: [rng.choice([code for code in codes if [code] != pool.gold[row]])]
                    for row in rng.choice(rows, 40, replace=False).tolist()
                }
                machine = pool.train(pool.decision(row, names=wrong.get(row)) for row in rows)
                shares.append(len(wrong.keys() & list(machine.slips())[:40]) / 40)
        print(f"  {name}: {np.mean(shares[-len(SEEDS) :]):.0%}", flush=True)
    print(f"Slips in the first 40 of the review queue: {np.mean(shares):.1%}")


def strangers(corpora, cache):
    """At 400 random labels: texts flagged from the same corpus and from others, and the ECE."""
    loaded = {name: load(corpora / f"{name}.csv") for name in CORPORA}
    figures = []
    for name, rows in loaded.items():
        others = [
            {"text": row["text"], "label": ""}
            for other in CORPORA
            for row in loaded[other][: 100 * (other != name)]
        ]
        with pool_of(rows, cache) as pool, pool_of(others, cache) as foreign:
            (machine,) = pool.play("random", SEEDS[0], [400])
            own = machine.predict(pool.corpus, machine.snapshot.uncoded(pool.corpus))
            strange = machine.predict(foreign.corpus, np.arange(len(others)))
            flagged = [
                np.concatenate([b.unfamiliar for b in each]).mean() for each in (own, strange)
            ]
            figures.append([*flagged, calibration_error(*pool.scored(machine))])
        print(f"  {name}: {flagged[0]:.1%}, {flagged[1]:.1%}", flush=True)
    own, strange, error = np.mean(figures, axis=0)
    print(f"Flagged as unfamiliar: {own:.1%} of the same corpus, {strange:.1%} of the others")
    print(f"Calibration error in random order: {error:.3f}")


def main():
    tasks = {task.__name__: task for task in (dialogues, sets, slips, strangers)}
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=tasks, default=tasks)
    args = parser.parse_args()
    for name in args.only:
        tasks[name](args.corpora, args.cache)


if __name__ == "__main__":
    main()
