"""Files in."""

import csv
from collections.abc import Sequence
from pathlib import Path

from codelearner.core.corpus.table import Table
from codelearner.core.disk import explained


def read(paths: Sequence[Path], sheet: str | None = None, split: str | None = None) -> Table:
    path = paths[0]
    with explained("read", path), path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file, delimiter="\t" if path.suffix == ".tsv" else ",")
    return Table(path.name, tuple(header), [row + [""] * (len(header) - len(row)) for row in rows])
