"""How often the prevalence intervals hold, and what the machine adds to the random labels alone.

    python tests/benchmarks/prevalence.py CORPORA --seeds 10 --keep runs

CORPORA holds CSV files with the columns text and label, and perhaps group and speaker. A played
coder gives 400 labels on up to 5,000 segments of each. With --keep, each run's probabilities are
saved, and a later call scores those instead of playing again.
"""

import argparse
import csv
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from codelearner.core import Project
from codelearner.core.learn.workshop import Workshop
from codelearner.core.results.correction import Coded, corrected_shares

POOL, LABELS, RETRAIN_EVERY = 5000, 400, 20
BANDS = {"under 1%": (0, 0.01), "1-5%": (0.01, 0.05), "over 5%": (0.05, 1.01), "all": (0, 1.01)}


def load(path):
    """The opening of a corpus that is a sequence, else a fixed random sample."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    if len({row.get("group") for row in rows}) < 10:
        rows = [{"text": row["text"], "label": row["label"]} for row in rows]
        random.Random(0).shuffle(rows)
    return rows[:POOL]


def play(rows, order, seed, workshop, scratch):
    """One run's ingredients: the labels, the held-out probabilities and those for the pool."""
    columns = [name for name in ("text", "group", "speaker") if name in rows[0]]
    with (scratch / "pool.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns, *([row[name] for name in columns] for row in rows)])
    gold = [row["label"].split(";") for row in rows]
    names = sorted({name for label in gold for name in label})
    options = {name: name for name in columns} | {"multi": max(map(len, gold)) > 1}
    folder = Path(tempfile.mkdtemp(dir=scratch))
    project = Project.create(
        folder, scratch / "pool.csv", codes=names, order=order, seed=seed, **options
    )
    for count in range(1, LABELS + 1):
        row = project.next_segment().row
        project.label(row, *gold[row])
        if count == LABELS or (order == "uncertainty" and count % RETRAIN_EVERY == 0):
            snapshot = project.snapshot()
            workshop.prepare(project.corpus, snapshot, lambda *_: None)
            machine = workshop.train(project.corpus, snapshot)
            project.sitting.server.rank(machine.ranking())
    truth = np.array([[name in label for name in names] for label in gold])
    blocks = list(machine.predict(project.corpus, snapshot.uncoded(project.corpus)))
    return {
        "labels": snapshot.labels,
        "checks": snapshot.checks,
        "held_out": machine.evidence.held_out.probabilities,
        "pool": np.concatenate([block.probabilities for block in blocks]),
        "counted": sum(block.chosen.sum(axis=0) for block in blocks),
        "totals": truth.sum(axis=0),
    }


def score(run):
    """By code: the true share, three estimates' errors, and two intervals' hits and widths."""
    labels, checks, pool = run["labels"], run["checks"], run["pool"]
    left, by_hand = len(pool), labels.sum(axis=0)
    size, truth = left + len(labels), run["totals"] - by_hand
    found = {"share": run["totals"] / size, "counting error": (run["counted"] - truth) / size}
    # The random labels alone: the same interval, with no machine and no picked label's say.
    alone = Coded(labels[checks], np.zeros(labels[checks].shape), checks[checks])
    rest = size - checks.sum()
    for name, (value, low, high), uncoded, wanted in (
        ("", corrected_shares(Coded(labels, run["held_out"], checks), pool, left), left, truth),
        (
            "alone ",
            corrected_shares(alone, np.zeros((rest, len(truth))), rest),
            rest,
            run["totals"] - labels[checks].sum(axis=0),
        ),
    ):
        found[f"{name}error"] = (uncoded * value - wanted) / size
        found[f"{name}holds"] = (uncoded * low <= wanted) & (wanted <= uncoded * high)
        found[f"{name}width"] = uncoded * (high - low) / size
    return found


def show(title, corpora, low=0, high=1.01):
    """Each code of each corpus counts once. Bias is the size of a code's mean error over seeds."""
    by_code = defaultdict(list)
    for runs in corpora:
        within = (low <= runs[0]["share"]) & (runs[0]["share"] < high)
        for name in runs[0]:
            by_code[name].append(np.mean([run[name] for run in runs], axis=0)[within])
    if not sum(map(len, by_code["share"])):
        return
    mean = {name: 100 * np.abs(np.concatenate(parts)).mean() for name, parts in by_code.items()}
    print(
        f"{title:20}{sum(map(len, by_code['share'])):6}{mean['holds']:7.1f}{mean['width']:7.2f}"
        f"{mean['alone holds']:7.1f}{mean['alone width']:7.2f}"
        f"{100 * (1 - mean['width'] / mean['alone width']):9.1f}"
        f"{mean['error']:7.2f}{mean['counting error']:9.2f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--only", nargs="+", metavar="NAME")
    parser.add_argument("--order", nargs="+", default=["random", "uncertainty"])
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--cache", type=Path, help="where to keep the sentence vectors")
    parser.add_argument("--keep", type=Path, help="where to keep the runs")
    args = parser.parse_args()
    names = args.only or sorted(path.stem for path in args.corpora.glob("*.csv"))
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        keep = args.keep or scratch
        keep.mkdir(exist_ok=True)
        for order in args.order:
            scores = defaultdict(list)
            for name in names:
                print(f"{name}, {order} order", file=sys.stderr)
                workshop = Workshop(args.cache or scratch / "cache")
                for seed in range(args.seeds):
                    saved = keep / f"{name}-{order}-{seed}.npz"
                    if not saved.exists():
                        rows = load(args.corpora / f"{name}.csv")
                        np.savez(saved, **play(rows, order, seed, workshop, scratch))
                    scores[name].append(score(dict(np.load(saved))))
            print(f"{order} order, {args.seeds} seeds; all in percent or percentage points")
            print(f"{'':26}     corrected  random alone                 bias")
            print(f"{'':20} codes  holds  width  holds  width narrower   ours counting")
            for name, runs in scores.items():
                show(name, [runs])
            for name, band in BANDS.items():
                show(name, scores.values(), *band)


if __name__ == "__main__":
    main()
