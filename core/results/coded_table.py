"""A corpus's rows with the columns that coding adds. `export` and `apply` both write this."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from codelearner.core.arrays import Rows
from codelearner.core.corpus.columns import distinct, spread, union
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.corpus.exported import (
    CODE_COLUMNS,
    MACHINE,
    free_suffix,
    indicator_prefix,
)
from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import counted
from codelearner.core.progress import Progress
from codelearner.core.results.writers import Output
from codelearner.core.store.ledger import Note

if TYPE_CHECKING:
    from codelearner.core.forecast.status import Status
    from codelearner.core.learn.machine import Machine

_OTHER_COLUMNS = ("coder", "memo", "flag", "unfamiliar")
_NO_NOTE = Note()


@dataclass(frozen=True)
class TableOptions:
    overwrite: bool = False
    exact: bool = False
    """CSV and TSV without the guard against formulas."""
    indicators: bool = False
    """A 0/1 column for each code."""
    min_confidence: float = 0.0
    """Machine codes that are less sure than this are left out."""

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise CodeLearnerError("The least confidence is a share from 0 to 1, such as 0.8.")


@dataclass(frozen=True)
class Summary:
    rows: int
    human: int
    machine: int
    message: str


class Coded(NamedTuple):
    row: int
    names: tuple[str, ...] = ()
    source: str = ""
    confidence: str = ""
    coder: str = ""
    unfamiliar: str = ""


def machine_coded(
    machine: "Machine",
    corpus: Corpus,
    rows: Rows,
    least: float,
    tally: Counter[str],
    progress: Progress,
) -> Iterator[Coded]:
    """Predicts as it is read, counting in `tally` the rows that are sure, unsure and unfamiliar."""
    names = [code.name for code in machine.snapshot.codes]

    @cache
    def named(chosen: bytes) -> tuple[str, ...]:
        return tuple(name for name, is_chosen in zip(names, chosen, strict=True) if is_chosen)

    for block in machine.predict(corpus, rows, progress):
        # Rounded first, so that the file never shows a code whose confidence seems too low.
        confidences = np.round(block.confidence.astype(float), 3)
        sure = int((confidences >= least).sum())
        tally.update(sure=sure, unsure=len(block.rows) - sure, odd=int(block.unfamiliar.sum()))
        for row, chosen, confidence, odd in zip(
            block.rows.tolist(),
            block.chosen,
            confidences.tolist(),
            block.unfamiliar.tolist(),
            strict=True,
        ):
            if confidence >= least:
                yield Coded(
                    row, named(chosen.tobytes()), MACHINE, f"{confidence:.3f}", "", "01"[odd]
                )
            else:
                yield Coded(row, unfamiliar="01"[odd])


def coded_table(
    corpus: Corpus,
    coded: Iterable[Coded],
    notes: Mapping[int, Note],
    indicators: Sequence[str],
    progress: Progress,
) -> Output:
    """`coded` is in row order. With several batches, a last column says which a row is from."""
    source, places = union(batch.columns for batch in corpus.batches)
    suffix = free_suffix(source)
    added = [name + suffix for name in (*CODE_COLUMNS, *_OTHER_COLUMNS)]
    added += [indicator_prefix(added[0]) + name for name in indicators]
    numeric = [len(source) + place for place in (2, *range(5, len(added)))]
    several = len(corpus.batches) > 1

    @cache
    def ticks(names: tuple[str, ...], is_coded: bool) -> list[str]:
        return ["01"[name in names] if is_coded else "" for name in indicators]

    def rows() -> Iterator[list[str]]:
        waiting, uncoded = chain(coded, [Coded(len(corpus))]), Coded(-1)
        ahead = next(waiting)
        for batch, start, own in zip(corpus.batches, corpus.starts, places, strict=False):
            for row, cells in enumerate(spread(batch, own, len(source)), start):
                this = uncoded
                if row == ahead.row:
                    this, ahead = ahead, next(waiting)
                _, names, given_by, confidence, coder, unfamiliar = this
                note = notes.get(row, _NO_NOTE)
                cells += (";".join(names), given_by, confidence, coder, note.memo)
                cells += ("1" if note.flag else "", unfamiliar)
                if indicators:
                    cells += ticks(names, bool(given_by))
                if several:
                    cells.append(batch.name)
                if not row % 4096:
                    progress("Writing", row, len(corpus))
                yield cells

    return Output(distinct([*source, *added, *["batch" + suffix] * several]), rows(), numeric)


def machine_lines(tally: Counter[str], least: float) -> list[str]:
    lines = []
    if tally["unsure"]:
        lines.append(
            f"Left uncoded: {counted(tally['unsure'], 'segment')} with a confidence under "
            f"{least:.3g}. The estimate is for all machine codes, those included."
        )
    if tally["odd"]:
        lines.append(
            f"Flagged for a person to read, under 'unfamiliar': {counted(tally['odd'], 'segment')} "
            "unlike any coded by hand."
        )
    return lines


def accuracy_text(status: "Status") -> str | None:
    accuracy = status.accuracy_at(status.coded, 0.95)
    if accuracy is None:
        return None
    return f"{accuracy.value:.0%} (95% interval {100 * accuracy.low:.0f}-{100 * accuracy.high:.0f})"
