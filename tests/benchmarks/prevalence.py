"""How often the prevalence intervals hold, and what the machine adds to the random labels alone.

    python tests/benchmarks/prevalence.py CORPORA --seeds 40 10 --keep runs

CORPORA holds CSV files with the columns text and label, and perhaps group and speaker. A played
coder gives 400 labels on up to 5,000 segments of each. With --keep, each run's probabilities are
saved, and a later call scores those instead of playing again.
"""

import argparse
import csv
import sys
import tempfile
import zlib
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from forecast_tasks import load

from codelearner.core import Project
from codelearner.core.learn.workshop import Workshop
from codelearner.core.results.correction import Coded, corrected_shares
from codelearner.core.serving import CHECK_EVERY, shuffled
from codelearner.core.store.events import Draw
from codelearner.core.store.labels import Decision

LABELS = 400
ORDERS = ("random", "uncertainty")
BANDS = {"under 1%": (0, 0.01), "1-5%": (0.01, 0.05), "over 5%": (0.05, 1.01), "all": (0, 1.01)}


class Player:
    """Serves one corpus as a project would, but in memory and with its features made once."""

    def __init__(self, path, cache, scratch):
        rows = load(path)
        columns = [name for name in ("text", "group", "speaker") if name in rows[0]]
        with (scratch / "pool.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([columns, *([row[c] for c in columns] for row in rows)])
        gold = [row["label"].split(";") for row in rows]
        project = Project.create(
            scratch / path.stem,
            scratch / "pool.csv",
            codes=sorted({name for label in gold for name in label}),
            multi=max(map(len, gold)) > 1,
            **{name: name for name in columns},
        )
        self.gold = [[project.codebook.named(name).id for name in label] for label in gold]
        self.corpus, self.empty, self.workshop = project.corpus, project.snapshot(), Workshop(cache)
        self.workshop.prepare(self.corpus, self.empty)

    def play(self, order, seed):
        """One run's labels, their held-out probabilities, and the probabilities for the rest."""
        settings, coded = self.empty.settings.changed(order=order), {}
        lines = {Draw.RANDOM: shuffled(len(self.gold), seed), Draw.UNCERTAINTY: iter(())}
        for count in range(1, LABELS + 1):
            draws = [order, Draw.RANDOM] if count % CHECK_EVERY else [Draw.RANDOM]
            row, draw = next((r, draw) for draw in draws for r in lines[draw] if r not in coded)
            ids = self.gold[row]
            coded[row] = Decision(row, ids, "played", ids, draw, draw == Draw.RANDOM)
            if count == LABELS or (order != "random" and count % settings.retrain_every == 0):
                snapshot = replace(self.empty, settings=settings, decisions=tuple(coded.values()))
                machine = self.workshop.train(self.corpus, snapshot)
                lines[Draw.UNCERTAINTY] = iter(machine.ranking() if count < LABELS else ())
        return {
            "labels": snapshot.labels,
            "checks": snapshot.checks,
            "held_out": machine.evidence.held_out.probabilities,
            "pool": machine.evidence.pool.probabilities,
            "counted": machine.evidence.pool.chosen.sum(axis=0),
            "totals": snapshot.matrix(self.gold).sum(axis=0),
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
    parser.add_argument("--seeds", type=int, nargs=2, default=[10, 10], metavar=ORDERS)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--cache", type=Path, help="where to keep the sentence vectors")
    parser.add_argument("--keep", type=Path, help="where to keep the runs")
    args = parser.parse_args()
    seeds = dict(zip(ORDERS, args.seeds, strict=True))
    scores = {order: defaultdict(list) for order in ORDERS}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        keep = args.keep or scratch
        keep.mkdir(exist_ok=True)
        for name in args.only or sorted(path.stem for path in args.corpora.glob("*.csv")):
            print(name, file=sys.stderr)
            player = None
            for order, seed in [(o, seed) for o in ORDERS for seed in range(seeds[o])]:
                saved = keep / f"{name}-{order}-{args.first_seed + seed}.npz"
                if not saved.exists():
                    path = args.corpora / f"{name}.csv"
                    player = player or Player(path, args.cache or scratch / "cache", scratch)
                    np.savez(saved, **player.play(order, zlib.crc32(saved.stem.encode())))
                scores[order][name].append(score(dict(np.load(saved))))
    for order, by_corpus in scores.items():
        print(f"{order} order, {seeds[order]} seeds; in percent or percentage points")
        print(f"{'':26}     corrected  random alone                     bias")
        print(f"{'':20} codes  holds  width  holds  width narrower   ours counting")
        for name, runs in by_corpus.items():
            show(name, [runs])
        for name, band in BANDS.items():
            show(name, by_corpus.values(), *band)


if __name__ == "__main__":
    main()
