"""Bringing files into a project."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from codelearner.core.corpus.columns import find
from codelearner.core.corpus.read import read
from codelearner.core.corpus.table import Roles
from codelearner.core.progress import Progress, silently
from codelearner.core.store import edits
from codelearner.core.store.events import Draw
from codelearner.core.store.store import Store

AnyPath = str | PathLike[str]


@dataclass(frozen=True)
class Source:
    paths: tuple[Path, ...]
    text: str | None = None
    label: str | None = None
    group: str | None = None
    speaker: str | None = None
    random_labels: bool = False

    @classmethod
    def of(cls, paths: AnyPath | Sequence[AnyPath], **options: Any) -> Self:
        several = [paths] if isinstance(paths, str | PathLike) else paths
        return cls(tuple(map(Path, several)), **options)


@dataclass(frozen=True)
class Receipt:
    message: str


def bring_in(store: Store, source: Source, coder: str, progress: Progress = silently) -> Receipt:
    table = read(source.paths)
    roles = Roles(
        find(table.columns, source.text or "text", "--text"),
        find(table.columns, source.group, "--group") if source.group else None,
        find(table.columns, source.speaker, "--speaker") if source.speaker else None,
    )
    with store.adding(table, roles) as (batch, start):
        if source.label:
            at = find(table.columns, source.label, "--label")
            found = [
                (start + row, [name.strip() for name in cells[at].split(";")])
                for row, cells in enumerate(batch)
                if cells[at].strip() and batch.filled[row]
            ]
            names = dict.fromkeys(name for _, some in found for name in some)
            made = edits.load(store.ledger.codebook, map(edits.NewCode, names))
            book = store.ledger.codebook.edited(made)
            labels = [(row, [book.named(name).id for name in some]) for row, some in found]
            random.Random(store.ledger.settings.seed).shuffle(labels)
            check = source.random_labels or len(labels) == batch.segments
            store.record(coder, "import", codes=made, labels=labels, draw=Draw.IMPORT, check=check)
    return Receipt(f"Read {batch.size:,} rows.")
