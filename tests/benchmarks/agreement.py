"""Imported coders' agreement, beside krippendorff's and scikit-learn's reading of the same files.

    python tests/benchmarks/agreement.py CORPORA --sheets FIRST.csv SECOND.csv

CORPORA holds annomi_coders.csv, with a row for each item and coder. Each sheet is one coder's: an
id, a text and then columns of codes.
"""

import argparse
import csv
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import krippendorff
import numpy as np
from sklearn.metrics import cohen_kappa_score

from codelearner.core import Project
from codelearner.core.results.agreement import agreement_of
from codelearner.core.results.blocks import coefficient, percent

alpha = partial(krippendorff.alpha, level_of_measurement="nominal")


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def compare(title, project, items):
    """`items` holds, for each item, every coder's set of codes."""
    start = time.process_time()
    found = agreement_of(project.ledger)
    seconds = time.process_time() - start
    whole = np.array([[";".join(sorted(codes)) for codes in item] for item in items]).T
    tables = [(found.overall, np.unique(whole, return_inverse=True)[1].reshape(whole.shape))]
    for code in found.by_code:
        applies = [[code.name in codes for codes in item] for item in items]
        tables.append((code.figures, np.array(applies, int).T))
    gaps = [abs(figures.alpha.value - alpha(table)) for figures, table in tables]
    if len(whole) == 2:
        gaps += [abs(figures.kappa.value - cohen_kappa_score(*table)) for figures, table in tables]
    overall = found.overall
    print(
        f"{title}: {len(found.coders)} coders, {overall.segments} of {len(items)} shared segments"
    )
    print(f"  agreement {percent(overall.percent)}, set F1 {percent(found.set_f1)}")
    print(f"  kappa {coefficient(overall.kappa)}, alpha {coefficient(overall.alpha)}")
    print(
        f"  largest of {len(gaps)} differences from the oracles: {max(gaps):.1e}; {seconds:.2f} s"
    )


def long_table(path, scratch):
    header, *rows = rows_of(path)
    items, texts = defaultdict(dict), {}
    for row in (dict(zip(header, cells, strict=True)) for cells in rows):
        items[row["item"]][row["coder"]], texts[row["item"]] = {row["label"]}, row["text"]
    with (scratch / "items.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("item", "text"), *texts.items()])
    project = Project.create(scratch / "long", scratch / "items.csv", text="text")
    project.add(path, label="label", coder_column="coder", key="item")
    compare(path.name, project, [list(item.values()) for item in items.values()])


def sheets(first, second, scratch):
    (key, text, *columns), *_ = rows_of(first)
    options = {"text": text, "label": columns}
    project = Project.create(scratch / "sheets", first, multi=True, **options)
    Project.open(project.store.folder, "second").add(second, key=key, **options)
    project.store.refresh()
    own, theirs = (
        {row[0]: {cell.strip() for cell in row[2:]} - {""} for row in rows_of(path)[1:]}
        for path in (first, second)
    )
    compare(
        first.name, project, [(own[id], theirs[id]) for id in own if own[id] and theirs.get(id)]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--sheets", type=Path, nargs=2)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        long_table(args.corpora / "annomi_coders.csv", Path(scratch))
        if args.sheets:
            sheets(*args.sheets, Path(scratch))


if __name__ == "__main__":
    main()
