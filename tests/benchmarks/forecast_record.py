"""Plays a coder through many tasks, and saves what each retrain saw beside the truth.

    python tests/benchmarks/forecast_record.py CORPORA RUNS [--kinds plain slips] [--seeds 0 1]

CORPORA holds CSV files with the columns text and label (several joined by ";"), and perhaps group
and speaker. RUNS gets one file a run; those already there are kept. forecast_fit.py and
forecast_score.py read them, so a change to the formulas needs no new runs.
"""

import argparse
import csv
import itertools
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from forecast_tasks import KINDS, LEARNERS, ORDERS, load, make
from msgspec import json

from codelearner.core import Project
from codelearner.core.forecast.assess import conclude
from codelearner.core.forecast.constants import family
from codelearner.core.forecast.observations import Observations, Scored, observe
from codelearner.core.forecast.plan import FEWEST_CHECKS
from codelearner.core.forecast.present import Present, present
from codelearner.core.learn.scoring import agreement
from codelearner.core.learn.workshop import Workshop
from codelearner.core.progress import silently

RETRAINS = [*range(20, 400, 20), *range(400, 800, 100), *range(800, 1601, 200)]
WITHOUT_RANKING = [*range(40, 401, 20), 600, 800, 1200, 1600]
LAST_LOOK = 1200


@dataclass(frozen=True)
class Look:
    seen: Observations
    now: Present
    floor: float
    fresh: int
    """The checks since the newest code was added."""


@dataclass(frozen=True)
class Run:
    corpus: str
    kind: str
    order: str
    commonest: float
    truth: dict[int, float]
    looks: dict[int, Look]

    @property
    def family(self):
        return family(self.kind if self.kind in LEARNERS else "auto")


def play(task, workshop, scratch):
    columns = [name for name in ("text", "group", "speaker") if name in task.rows[0]]
    with (scratch / "pool.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns, *([row[c] for c in columns] for row in task.rows)])
    gold = [row["label"].split(";") for row in task.rows]
    until, missing, stand_in = task.late
    names = sorted({name for label in gold for name in label} - {missing})
    project = Project.create(
        scratch / "project",
        scratch / "pool.csv",
        codes=[] if task.as_met else names,
        **{name: name for name in columns},
        **task.settings,
    )
    truth, looks = {}, {}
    for count in range(1, min(task.last, int(0.85 * len(gold))) + 1):
        searched = task.by_keyword[count - 1 : count]
        row = searched[0] if searched else project.next_segment().row
        if task.as_met and not project.codebook.find(gold[row][0]):
            project.add_code(gold[row][0])
        project.label(row, *(stand_in if c == missing and count <= until else c for c in gold[row]))
        if count == until:
            project.add_code(missing)
        if count == task.switch[0]:
            project.configure(order=task.switch[1])
        is_ranked = project.settings.order == "uncertainty"
        is_due = count in (RETRAINS if is_ranked else WITHOUT_RANKING)
        if not is_due or count < len(task.by_keyword):
            continue
        snapshot = project.snapshot()
        workshop.prepare(project.corpus, snapshot, silently)
        machine = workshop.train(project.corpus, snapshot)
        if is_ranked:
            project.sitting.server.rank(machine.ranking())
        if count >= task.settled:
            truth[count] = true_accuracy(machine, gold)
            if snapshot.checks.sum() >= FEWEST_CHECKS and count <= LAST_LOOK:
                seen = observe(machine)
                status = conclude(machine, seen)
                fresh = status.checks - status.stale_checks
                looks[count] = {"seen": vars(seen), "floor": status.floor, "fresh": fresh}
    labels = [row["label"] for row in task.rows]
    commonest = max(map(labels.count, set(labels))) / len(labels)
    return {"order": project.settings.order, "commonest": commonest, "truth": truth, "looks": looks}


def true_accuracy(machine, gold):
    """The machine's agreement with the corpus's own labels, on all that is left."""
    snapshot, evidence = machine.snapshot, machine.evidence
    rows, chosen = evidence.pool_rows, evidence.pool.chosen
    if len(rows) < snapshot.left:
        rows = snapshot.uncoded(machine.corpus)
        chosen = np.concatenate([block.chosen for block in machine.predict(machine.corpus, rows)])
    column = {code.name: index for index, code in enumerate(snapshot.codes)}
    # One more column stands for the codes that the coder has not yet met.
    chosen = np.pad(chosen, ((0, 0), (0, 1)))
    wanted = np.zeros_like(chosen)
    for index, row in enumerate(rows.tolist()):
        wanted[index, [column.get(name, -1) for name in gold[row]]] = True
    return float(agreement(chosen, wanted).mean())


def rounded(array):
    return np.round(array.astype(float), 4).tolist()


def read_runs(folder):
    def look(saved):
        seen = saved["seen"]
        seen |= {
            name: Scored(*map(np.array, seen[name])) for name in ("checks", "picked", "in_turn")
        }
        seen |= {"pool": np.array(seen["pool"]), "by_doubt": np.array(seen["by_doubt"], int)}
        return Look(
            Observations(**seen), present(Observations(**seen)), saved["floor"], saved["fresh"]
        )

    runs = []
    for path in sorted(folder.glob("*.json")):
        run = json.decode(path.read_bytes())
        run["truth"] = {int(size): accuracy for size, accuracy in run["truth"].items()}
        run["looks"] = {int(size): look(saved) for size, saved in run["looks"].items()}
        runs.append(Run(**run))
    return runs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("runs", type=Path)
    parser.add_argument("--only", nargs="+", metavar="CORPUS")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--orders", nargs="+", choices=ORDERS, default=ORDERS)
    parser.add_argument("--seeds", nargs="+", type=int, default=[100])
    parser.add_argument("--alternate", action="store_true", help="one order a task, by turns")
    args = parser.parse_args()

    args.runs.mkdir(parents=True, exist_ok=True)
    for corpus in args.only or sorted(path.stem for path in args.corpora.glob("*.csv")):
        rows = load(args.corpora / f"{corpus}.csv")
        for kind, order, seed in itertools.product(args.kinds, args.orders, args.seeds):
            path = args.runs / f"{corpus}-{kind}-{order}-{seed}.json".replace(" ", "_")
            # Tasks of one corpus must not all start from the same checks.
            own_seed = 100 * seed + 2 * KINDS.index(kind) + ORDERS.index(order)
            turn = ORDERS[(len(corpus) + KINDS.index(kind) + seed) % 2]
            if args.alternate and order != turn:
                continue
            if path.exists() or not (task := make(kind, rows, order, own_seed)):
                continue
            start = time.process_time()
            with tempfile.TemporaryDirectory() as scratch:
                run = play(task, Workshop(args.runs / "cache"), Path(scratch))
            run |= {"corpus": corpus, "kind": kind}
            path.write_bytes(json.encode(run, enc_hook=rounded))
            print(f"{path.stem}: {time.process_time() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
