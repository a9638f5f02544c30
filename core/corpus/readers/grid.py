"""From the raw rows of a CSV file or a sheet to a table."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from codelearner.core.corpus import limits
from codelearner.core.corpus.columns import distinct, listed
from codelearner.core.corpus.readers.header import SAMPLE_ROWS, Header, extent, find_header
from codelearner.core.corpus.table import Reading, Table, chunks
from codelearner.core.errors import CodeLearnerError


@dataclass(frozen=True)
class Grid:
    path: Path
    rows: Callable[[], Iterator[list[str]]]
    """Starts from the top each time."""
    facts: Mapping[str, str]
    line_of: Callable[[int], int] = lambda row: row + 1


def tabulate(grid: Grid, reading: Reading) -> Table:
    sample = list(islice(grid.rows(), SAMPLE_ROWS + (reading.header_row or 0)))
    header = find_header(sample, reading)
    if not any(map(extent, sample)):
        raise CodeLearnerError(f"{grid.path} is empty: save or download it again.")
    if header.height and not extent(header.names):
        raise CodeLearnerError(
            f"Row {header.at + 1} of {grid.path} names no columns: check --header-row."
        )
    if len(header.names) > limits.COLUMNS:
        raise CodeLearnerError(
            f"{grid.path} has more than the limit of {limits.COLUMNS:,} columns: remove some."
        )
    first, width = header.at + header.height, extent(header.names)
    if width < len(header.names):  # the last columns have no name: keep those that hold anything
        used = max(map(extent, islice(grid.rows(), first, None)), default=0)
        width = max(width, min(used, len(header.names)))
    lengths = Counter(map(len, sample[first:]))
    usual = max(lengths, key=lambda length: (lengths[length], -length), default=0)
    columns = distinct(header.names[:width])
    return Table(
        grid.path.name,
        columns,
        chain.from_iterable(_body(grid, first, width, max(usual, len(header.names)))),
        {**grid.facts, **_facts(header, sample, columns)},
        {c: q for c, q in zip(columns, header.questions, strict=False) if q.strip() and q != c},
    )


def _body(grid: Grid, first: int, width: int, padded: int) -> Iterator[list[list[str]]]:
    """The data rows, all of one width. Empty rows keep their place, except below the last."""
    done, waiting = first, list[list[str]]()
    for chunk in chunks(islice(grid.rows(), first, None)):
        end = len(chunk)
        while end and not extent(chunk[end - 1]) and not (width == 1 and chunk[end - 1] == [""]):
            end -= 1
        if set(map(len, chunk)) != {width}:
            for index, row in enumerate(chunk):
                # Even a blank cell too many shows that a stray separator has shifted the row.
                if len(row) > width and extent(row) > (width if len(row) <= padded else 0):
                    raise CodeLearnerError(
                        f"Line {grid.line_of(done + index):,} of {grid.path} has {len(row):,} "
                        f"cells but the header has {width:,}: put quotes around a text that "
                        "holds the separator, or give --header-row if the header is lower down."
                    )
                row[width:] = []
                row += [""] * (width - len(row))
        done += len(chunk)
        if end:
            yield waiting
            yield chunk[:end]
            waiting = []
        waiting += chunk[end:]


def _facts(header: Header, sample: list[list[str]], columns: tuple[str, ...]) -> dict[str, str]:
    above = [" ".join(row) for row in sample[: header.at] if extent(row)]
    renamed = [new for new, old in zip(columns, header.names, strict=False) if new != old]
    facts = {
        "above the header": listed(above, 3),
        "header": header.tool and f"{header.height} rows, as {header.tool} writes them",
        "blank or repeated names": listed(renamed, 5) if header.height else "",
    }
    return {name: value for name, value in facts.items() if value}
