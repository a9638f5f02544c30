"""What prevalence and a report cost after the retrain, as the project grows.

    python tests/benchmarks/report.py CORPORA

It repeats the texts of nhs_feedback.csv, and codes 400 of them. Times are CPU seconds.
"""

import argparse
import csv
import tempfile
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from forecast_tasks import load

from codelearner.core import Project
from codelearner.core.results.report_html import page


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(rows, size, scratch):
    with (scratch / "pool.csv").open("w", encoding="utf-8", newline="") as file:
        pool = ((row["text"], at % 12) for at, row in enumerate(islice(cycle(rows), size)))
        csv.writer(file).writerows([("text", "site"), *pool])
    codes = sorted({row["label"] for row in rows})
    project = Project.create(scratch / str(size), scratch / "pool.csv", codes=codes, encoder="off")
    for _ in range(400):
        row = project.next_segment().row
        project.label(row, rows[row % len(rows)]["label"])
    jobs = [project.retrain, project.prevalence, lambda: page(project.report())]
    return map(seconds, [*jobs, partial(project.report, by="site")])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    rows = load(parser.parse_args().corpora / "nhs_feedback.csv")
    print(f"{'segments':>10}  first retrain  prevalence   HTML page   12 groups")
    with tempfile.TemporaryDirectory() as scratch:
        for size in (5000, 1_000_000):
            times = measure(rows, size, Path(scratch))
            print(f"{size:10,}   " + "".join(f"{taken:12.2f}" for taken in times))


if __name__ == "__main__":
    main()
