"""A project's segments, sorted into groups by a column of the source."""

from dataclasses import dataclass

import numpy as np

from codelearner.core.arrays import Rows
from codelearner.core.corpus.columns import find
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import folded, natural

MOST_GROUPS = 500
BLANK = "(blank)"


@dataclass(frozen=True)
class Grouping:
    column: str
    names: list[str]
    places: Rows
    """Each row's group, as a place in `names`; -1 if the row has no text."""


def groups_by(corpus: Corpus, column: str) -> Grouping:
    """Values that differ only in case or spacing are one. A batch without the column is blank."""
    columns = list(dict.fromkeys(name for batch in corpus.batches for name in batch.columns))
    column = columns[find(columns, column, "--by")]
    groups = np.full(len(corpus), -1)
    spellings: dict[str, str] = {}
    numbers: dict[str, int] = {}
    for batch, start in zip(corpus.batches, corpus.starts, strict=False):
        at = next((i for i, name in enumerate(batch.columns) if folded(name) == folded(column)), -1)
        if at == batch.roles.text:
            raise CodeLearnerError(
                f"{column!r} holds the texts, which a report never quotes: give --by another."
            )
        found = []
        for cells, filled in zip(batch, batch.filled.tolist(), strict=True):
            cell = cells[at] if at >= 0 else ""
            if filled and cell not in numbers:
                name = " ".join(cell.split()) or BLANK
                spellings.setdefault(folded(name), name)
                numbers[cell] = list(spellings).index(folded(name))
                if len(spellings) > MOST_GROUPS:
                    raise CodeLearnerError(
                        f"{column!r} has more than {MOST_GROUPS} different values: give --by a "
                        "column that sorts the segments into fewer groups."
                    )
            found.append(numbers[cell] if filled else -1)
        groups[start : start + batch.size] = found
    names = list(spellings.values())
    order = sorted(
        range(len(names)), key=lambda index: (names[index] == BLANK, natural(names[index]))
    )
    return Grouping(column, [names[i] for i in order], np.append(np.argsort(order), -1)[groups])
