"""Finding the rows of a coder's sheet among a project's segments."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from codelearner.core.corpus.batch import Batch
from codelearner.core.corpus.columns import find, matches, union
from codelearner.core.corpus.corpus import Corpus
from codelearner.core.corpus.exported import unguarded
from codelearner.core.corpus.table import Table
from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import folded

Places = Callable[[Batch], Sequence[int]]
"""The columns of a batch that together identify a row."""


def match_rows(
    sheet: Batch, corpus: Corpus, key: str | None, ignored: Collection[int]
) -> dict[int, int]:
    """For each row of the sheet that can be placed, the project's row.

    Without a key, rows are compared by text. Where a text repeats, the other columns that the two
    have in common tell its rows apart or, failing that, their order does.
    """
    if key:
        return _match(sheet, corpus, _key_places(corpus, key))
    shared = [
        name
        for place, name in enumerate(sheet.columns)
        if place not in ignored and all(matches(batch.columns, name) for batch in corpus.batches)
    ]
    found = _match(
        sheet, corpus, lambda b: [b.roles.text, *(matches(b.columns, name)[0] for name in shared)]
    )
    if len(found) < sheet.segments:
        found = _match(sheet, corpus, lambda batch: [batch.roles.text]) | found
    return found


def without_known(table: Table, corpus: Corpus, key: str) -> Table:
    """The rows whose key the project does not have yet."""
    place, places = find(table.columns, key, "--key"), _key_places(corpus, key)
    known = {folded(row[at]) for batch in corpus.batches for at in places(batch) for row in batch}
    known.discard("")
    rows = (row for row in table.rows if folded(row[place]) not in known)
    if (first := next(rows, None)) is None:
        raise CodeLearnerError(f"{table.name} has no {key!r} that is new: there is nothing to add.")
    facts = {**table.facts, "left out": f"rows whose {key!r} the project has"}
    return replace(table, rows=chain([first], rows), facts=facts)


def _key_places(corpus: Corpus, key: str) -> Places:
    find(union(batch.columns for batch in corpus.batches)[0], key, "--key")
    return lambda batch: matches(batch.columns, key)[:1]


def _match(sheet: Batch, corpus: Corpus, places: Places) -> dict[int, int]:
    theirs: dict[tuple[str, ...], list[int]] = defaultdict(list)
    ours: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for row, identity in _identities(sheet, places(sheet)):
        theirs[identity].append(row)
    for batch, start in zip(corpus.batches, corpus.starts, strict=False):
        for row, identity in _identities(batch, places(batch)):
            if identity in theirs:
                ours[identity].append(start + row)
    found: dict[int, int] = {}
    for identity, rows in ours.items():
        if len(rows) == 1:
            found |= dict.fromkeys(theirs[identity], rows[0])
        elif len(rows) == len(theirs[identity]):
            found |= zip(theirs[identity], rows, strict=True)
    return found


def _identities(batch: Batch, places: Sequence[int]) -> Iterator[tuple[int, tuple[str, ...]]]:
    for row, (cells, filled) in enumerate(zip(batch, batch.filled.tolist(), strict=True)):
        identity = tuple([folded(unguarded(cells[place])) for place in places])
        if filled and any(identity):
            yield row, identity
