"""How long a whole retrain takes: beside scikit-learn's learning curve, and at the limits.

    python tests/benchmarks/learner_speed.py CORPORA --cache vectors
    python tests/benchmarks/learner_speed.py CORPORA --cache vectors --size 1000000 50000 500

A whole retrain is the fit, the curve, the forecast and the ranking. Times are processor seconds
on one thread. --size takes segments, labels and codes, made of banking77's texts repeated.
"""

import resource
import time
import warnings

import numpy as np
from forecast_tasks import load
from learner_pool import CORPORA, arguments, plain_vectors, pool_of
from threadpoolctl import threadpool_limits

from codelearner.core.forecast.assess import assess


def retrain_seconds(pool, snapshot):
    pool.workshop.prepare(pool.corpus, snapshot)
    start = time.process_time()
    machine = pool.workshop.train(pool.corpus, snapshot)
    assess(machine)
    machine.ranking()
    return time.process_time() - start


def beside_scikit_learn(corpora, cache):
    # Imported here, so that they do not count towards the memory that --size reports.
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import KFold, learning_curve

    print("| corpus | learning_curve, s | retrain, s | ratio | slowest retrain, s |")
    print("|---|--:|--:|--:|--:|")
    ratios = []
    for name in CORPORA:
        rows = load(corpora / f"{name}.csv")
        order = np.random.default_rng(0).permutation(len(rows))
        with pool_of(rows, cache) as pool:
            decisions = [pool.decision(row) for row in order[:1100]]
            # The first is a cold start. Of the ten around 1,000 labels, one tunes the weights.
            _, *own = (
                retrain_seconds(pool, pool.snapshot(decisions[:size]))
                for size in range(900, 1101, 20)
            )
        coded = [rows[row] for row in order[:1000]]
        vectors = plain_vectors([row["text"] for row in coded], cache)
        start = time.process_time()
        with warnings.catch_warnings(action="ignore"):  # many codes in few labels
            learning_curve(
                LogisticRegression(C=10, max_iter=300),
                vectors,
                [row["label"] for row in coded],
                train_sizes=np.linspace(0.05, 1, 20),
                cv=KFold(5),
            )
        rival, mean = time.process_time() - start, np.mean(own)
        ratios.append(rival / mean)
        print(f"| {name} | {rival:.2f} | {mean:.2f} | {ratios[-1]:.1f}x | {max(own):.2f} |")
    print(f"\nMedian ratio {np.median(ratios):.1f}x")


def at_size(corpora, cache, segments, labels, codes):
    source = load(corpora / "banking77.csv")
    names = sorted({row["label"] for row in source})
    source = [
        row | {"label": f"code {(names.index(row['label']) + len(names) * index) % codes}"}
        for index, row in enumerate(source)
    ]
    rows = [source[index % len(source)] for index in range(segments)]
    order = np.random.default_rng(0).permutation(segments)[: labels + 40]
    with pool_of(rows, cache) as pool:
        decisions = [pool.decision(row) for row in order]
        cold, *later = (
            retrain_seconds(pool, pool.snapshot(decisions[: labels + more])) for more in (0, 20, 40)
        )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"| {segments:,} | {labels:,} | {codes} | {cold:.1f} | {min(later):.2f} | {peak:.0f} |")


def main():
    parser = arguments(__doc__)
    parser.add_argument("--size", nargs=3, type=int, metavar=("SEGMENTS", "LABELS", "CODES"))
    args = parser.parse_args()
    with threadpool_limits(1):
        if args.size:
            at_size(args.corpora, args.cache, *args.size)
        else:
            beside_scikit_learn(args.corpora, args.cache)


if __name__ == "__main__":
    main()
