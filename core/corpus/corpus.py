"""All of a project's batches, as one run of permanently numbered rows."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from codelearner.core.arrays import Flags
from codelearner.core.corpus.batch import Batch, write_batch
from codelearner.core.corpus.table import Roles, Table


@dataclass(frozen=True, slots=True)
class Segment:
    row: int
    text: str
    group: str = ""
    speaker: str = ""
    before: int | None = None
    """The row of the previous turn in the same group."""
    after: int | None = None
    place: int = 0
    """How many turns of its group come before it."""
    group_size: int = 1


class Corpus:
    def __init__(self, folders: Sequence[Path]) -> None:
        self.batches = tuple(map(Batch, folders))
        self.starts = tuple(accumulate((batch.size for batch in self.batches), initial=0))
        """Each batch's first row, and then the number of rows."""
        self.segments = sum(batch.segments for batch in self.batches)

    def __len__(self) -> int:
        """The number of rows, blank ones included."""
        return self.starts[-1]

    @cached_property
    def filled(self) -> Flags:
        """Which rows have a text to code."""
        return np.concatenate([batch.filled for batch in self.batches])

    @property
    def is_transcript(self) -> bool:
        return any(batch.turns is not None for batch in self.batches)

    def segment(self, row: int) -> Segment:
        batch, start = self.locate(row)
        cells, roles = batch.cells(row - start), batch.roles
        if batch.turns is None:
            return Segment(row, cells[roles.text])
        before, after, place, size = batch.turns[row - start].tolist()
        return Segment(
            row,
            cells[roles.text],
            "" if roles.group is None else cells[roles.group],
            "" if roles.speaker is None else cells[roles.speaker],
            None if before < 0 else start + before,
            None if after < 0 else start + after,
            place,
            size,
        )

    def read(self, rows: Iterable[int]) -> list[Segment]:
        return [self.segment(int(row)) for row in rows]

    def cells(self, row: int) -> dict[str, str]:
        """The source row, by column name."""
        batch, start = self.locate(row)
        return dict(zip(batch.columns, batch.cells(row - start), strict=True))

    def search(self, words: str) -> Iterator[int]:
        for batch, start in zip(self.batches, self.starts, strict=False):
            yield from (start + row for row in batch.search(words))

    def locate(self, row: int) -> tuple[Batch, int]:
        """The batch that holds a row, and that batch's first row."""
        index = bisect_right(self.starts, row) - 1
        return self.batches[index], self.starts[index]


@contextmanager
def scratch_corpus(table: Table, roles: Roles) -> Iterator[Corpus]:
    """A table that belongs to no project, as a corpus in a private temporary folder."""
    with TemporaryDirectory(prefix="codelearner-") as folder:
        write_batch(Path(folder), table, roles)
        yield Corpus([Path(folder)])
