"""Accuracy by labels in uncertainty order, with and without the encoder, beside three rivals.

    python tests/benchmarks/learner_curves.py CORPORA --cache vectors [--seeds 10 11]

Each learner is scored on the segments that it left uncoded. The rivals take the smallest margin
every time; the product gives one label in four to a random check.
"""

import warnings

import numpy as np
from forecast_tasks import load
from learner_pool import CORPORA, arguments, plain_vectors, pool_of, spoken
from scipy.sparse import hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

SIZES = np.r_[20:400:20, 400:1601:100]
SHOWN = np.searchsorted(SIZES, [100, 400, 1600])


def rivals(texts, cache):
    words = TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2), token_pattern=r"\w+")
    letters = TfidfVectorizer(sublinear_tf=True, ngram_range=(2, 4), analyzer="char_wb")
    words, letters = words.fit_transform(texts), letters.fit_transform(texts)
    return [
        (LinearSVC(tol=0.01), words),
        (LinearSVC(tol=0.01), normalize(hstack([words, letters], format="csr"))),
        (LogisticRegression(C=10, max_iter=300), plain_vectors(texts, cache)),
    ]


def rival_curve(model, features, labels, seed):
    left, coded, curve = np.random.default_rng(seed).permutation(len(labels)), [], []
    for size in SIZES:
        taken, left = np.split(left, [size - len(coded)])
        coded += taken.tolist()
        scores = model.fit(features[coded], labels[coded]).decision_function(features[left])
        scores = scores if scores.ndim == 2 else np.column_stack([-scores, scores])
        curve.append(np.mean(model.classes_[scores.argmax(axis=1)] == labels[left]))
        second, first = np.sort(scores)[:, -2:].T
        left = left[np.argsort(first - second, kind="stable")]
    return curve


def calibration_error(scores, confidence):
    """Expected calibration error, over ten bins of equal width."""
    bins = (10 * confidence).astype(int).clip(max=9)
    return np.abs(np.bincount(bins, confidence - scores)).sum() / len(scores)


def own_figures(pool, seed, **settings):
    """The accuracy at each size shown, and then the calibration error at 400."""
    scored = [
        pool.scored(machine)
        for index, machine in enumerate(pool.play("uncertainty", seed, SIZES, **settings))
        if index in SHOWN
    ]
    return [*(scores.mean() for scores, _ in scored), calibration_error(*scored[1])]


def labels_to_match(curve, accuracy):
    return np.exp(np.interp(accuracy, np.maximum.accumulate(curve), np.log(SIZES)))


def main():
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", default=CORPORA, metavar="CORPUS")
    parser.add_argument("--seeds", nargs="+", type=int, default=[10, 11])
    args = parser.parse_args()
    warnings.simplefilter("ignore", UserWarning)  # scikit-learn doubts so many codes in 20 labels

    print("| corpus | auto | no encoder | word SVM | character SVM | MiniLM + LR | saved | ECE |")
    print("|---|---|---|---|---|---|--:|--:|")
    savings, errors = [], []
    for name in args.only:
        rows = load(args.corpora / f"{name}.csv")
        with pool_of(rows, args.cache) as pool:
            own = np.mean([own_figures(pool, seed) for seed in args.seeds], axis=0)
            bare = np.mean([own_figures(pool, seed, encoder="off") for seed in args.seeds], axis=0)
        labels = np.unique([row["label"] for row in rows], return_inverse=True)[1]
        curves = [
            np.mean([rival_curve(*rival, labels, seed) for seed in args.seeds], axis=0)
            for rival in rivals(spoken(rows), args.cache)
        ]
        savings.append(min(labels_to_match(curve, own[1]) for curve in curves) / 400)
        errors.append(own[3])
        shown = [own[:3], bare[:3], *(curve[SHOWN] for curve in curves)]
        cells = [" / ".join(f"{100 * value:.1f}" for value in each) for each in shown]
        print(f"| {name} | {' | '.join(cells)} | {savings[-1]:.1f}x | {own[3]:.3f} |", flush=True)
    print(
        f"\nMedian saving {np.median(savings):.2f}x, mean calibration error {np.mean(errors):.3f}"
    )


if __name__ == "__main__":
    main()
