"""The labels that a file already has."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from msgspec import DecodeError, json

from codelearner.core.corpus.batch import Batch
from codelearner.core.corpus.columns import find
from codelearner.core.corpus.exported import HUMAN, MACHINE, code_sources, indicator_prefix
from codelearner.core.corpus.source import Source
from codelearner.core.names import folded

ARROW = "->"
"""Joins a parent code's name to its child's."""
_YES = {"1", "1.0", "x", "y", "yes", "true"}
_NO = {"0", "0.0", "n", "no", "false"}
_DECISIONS = {"accept", "reject", "ignore"}


class FileLabel(NamedTuple):
    row: int
    names: tuple[str, ...]
    """With none, it says "none of these"."""
    coder: str


@dataclass(frozen=True)
class FileLabels:
    labels: list[FileLabel] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    """What looked like labels but are not, by the reason."""
    echoed: bool = False
    """Whether a row has one code twice, as when its columns are different coders'."""

    @property
    def plainly_multi(self) -> bool:
        """Codes mix freely. "Health; social care", whose halves never part, may be one code."""
        mixes = {frozenset(label.names) for label in self.labels}
        uses = Counter(name for mix in mixes for name in mix)
        return not self.echoed and max(uses.values(), default=0) > 1

    @property
    def names(self) -> list[str]:
        """In order of first use, or of size if they are the numbers of a scale."""
        names = list(dict.fromkeys(name for label in self.labels for name in label.names))
        with suppress(ValueError):
            return sorted(names, key=float)
        return names


def read_labels(batch: Batch, source: Source) -> FileLabels:
    places = source.label_places(batch)
    if not places:
        return FileLabels()
    coder = (
        find(batch.columns, source.coder_column, "--coder-column") if source.coder_column else None
    )
    origin, prefix = _export_origin(batch.columns, places)
    decision = _prodigy_decision(batch, places)
    uncoded = {"", *map(folded, source.uncoded)}
    ticked = _tick_names(batch, places, prefix, uncoded)

    @cache
    def names_in(picked: str | tuple[str, ...]) -> tuple[str, ...] | None:
        cells = (picked,) if isinstance(picked, str) else picked
        if all(folded(cell) in uncoded or cell == "[]" for cell in cells):
            return None
        if ticked:
            return tuple(n for n, cell in zip(ticked, cells, strict=True) if folded(cell) in _YES)
        return tuple(n for cell in cells for n in _names(cell) if folded(n) not in uncoded) or None

    labels, left_out = [], Counter[str]()
    pick, filled = itemgetter(*places), batch.filled
    for row, cells in enumerate(batch):
        names = names_in(pick(cells))
        given_by = "" if origin is None else cells[origin].strip().lower()
        # R writes NA in an export's empty cells.
        if (names is None and given_by not in (HUMAN, MACHINE)) or given_by == "na":
            continue
        if given_by == MACHINE:
            left_out["machine codes"] += 1
        elif decision is not None and cells[decision] != "accept":
            left_out["labels that were rejected or ignored"] += 1
        elif not filled[row]:
            left_out["labels on rows with no text"] += 1
        else:
            who = "" if coder is None else " ".join(cells[coder].split())
            labels.append(FileLabel(row, names or (), who))
    kinds = {label.names for label in labels}
    echoed = len(places) > 1 and any(len({*map(folded, names)}) < len(names) for names in kinds)
    return FileLabels(_respelled(labels), left_out, echoed)


def exported_coder(batch: Batch, source: Source) -> str | None:
    """If the labels are an export's, the column in which it named their coders."""
    origin, _ = _export_origin(batch.columns, source.label_places(batch))
    after = () if origin is None else batch.columns[origin:]
    return next((name for name in after if re.fullmatch(r"coder(_\d+)*", name)), None)


def _names(cell: str) -> list[str]:
    """A cell has one code, several joined by semicolons, or a JSON list of them."""
    parts = cell.split(";")
    if cell.startswith("["):
        with suppress(DecodeError):
            parts = list(map(str, json.decode(cell)))
    paths = (map(str.strip, " ".join(part.split()).split(ARROW)) for part in parts)
    return [ARROW.join(filter(None, path)) for path in paths]


def _export_origin(columns: Sequence[str], places: Sequence[int]) -> tuple[int | None, str]:
    """If the labels are an export's, its code_source column and how its 0/1 columns begin."""
    for code, origin in code_sources(columns).items():
        prefix = indicator_prefix(columns[code])
        if any(place == code or columns[place].startswith(prefix) for place in places):
            return origin, prefix
    return None, ""


def _prodigy_decision(batch: Batch, places: Sequence[int]) -> int | None:
    """Prodigy's `label` is only the question that it asked. The `answer` says whether it holds."""
    if "answer" not in batch.columns or (place := batch.columns.index("answer")) in places:
        return None
    answers = _few_values((cells[place] for cells in batch), _DECISIONS | {""})
    return place if answers - {""} else None


def _tick_names(batch: Batch, places: Sequence[int], prefix: str, uncoded: set[str]) -> list[str]:
    """Several columns of ticks, or of 0 and 1, are each named for a code."""
    names = [batch.columns[place] for place in places]
    if len(names) == 1 and not (prefix and names[0].startswith(prefix)):
        return []
    # "Code 1" and "Code 2" hold codes, even if the codes are 0 and 1.
    if all(re.fullmatch(r"(code|coder|label|rater)[ _]?\d+", folded(name)) for name in names):
        return []
    cells = (cells[place] for cells in batch for place in places)
    is_ticks = _few_values(cells, _YES | _NO | uncoded)
    return [" ".join(name.removeprefix(prefix).split()) for name in names] if is_ticks else []


def _few_values(cells: Iterable[str], allowed: set[str]) -> set[str]:
    """The values that the cells have, or none as soon as one is not allowed."""
    seen: set[str] = set()
    for cell in cells:
        if cell not in seen and folded(cell) not in allowed:
            return set()
        seen.add(cell)
    return seen


def _respelled(labels: list[FileLabel]) -> list[FileLabel]:
    """Spellings that differ in case or spacing all become the commonest of them."""
    counts = Counter(name for label in labels for name in label.names)
    best = {folded(name): name for name, _ in reversed(counts.most_common())}
    spelled = {
        names: tuple(dict.fromkeys(best[folded(name)] for name in names))
        for names in {label.names for label in labels}
    }
    return [FileLabel(row, spelled[names], coder) for row, names, coder in labels]
