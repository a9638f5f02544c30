"""One import's rows: written once, then read by row without loading them."""

import hashlib
import mmap
from collections.abc import Iterator
from dataclasses import asdict
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
import orjson

from codelearner.core.arrays import Flags, Rows
from codelearner.core.corpus.table import Roles, Table
from codelearner.core.names import folded

_CHUNK = 2048


class Batch:
    """Rows count from 0 within the batch; `Corpus` gives them their permanent numbers."""

    def __init__(self, folder: Path) -> None:
        about = orjson.loads((folder / "batch.json").read_bytes())
        self.folder = folder
        self.name: str = about["name"]
        self.columns: tuple[str, ...] = tuple(about["columns"])
        self.roles = Roles(**about["roles"])
        self.size: int = about["rows"]
        self.segments: int = about["segments"]
        """The rows that are not blank."""
        self.sha256: str = about["sha256"]
        self.facts: dict[str, str] = about["facts"]

    @cached_property
    def filled(self) -> Flags:
        """Which rows have a text to code."""
        return np.asarray(np.load(self.folder / "filled.npy"))

    @cached_property
    def turns(self) -> Rows | None:
        """For a transcript, each row's previous and next turn (or -1), place and group size."""
        if self.roles.group is None and self.roles.speaker is None:
            return None
        return np.asarray(np.load(self.folder / "turns.npy", mmap_mode="r"))

    def cells(self, row: int) -> list[str]:
        cells: list[str] = orjson.loads(self._lines[self._starts[row] : self._starts[row + 1]])
        return cells

    def __iter__(self) -> Iterator[list[str]]:
        with (self.folder / "rows.jsonl").open("rb") as file:
            yield from map(orjson.loads, file)

    def search(self, words: str) -> Iterator[int]:
        """The rows whose text holds these words, whatever their case and spacing."""
        texts, needle = _mapped(self.folder / "search.txt"), folded(words).encode()
        starts = np.load(self.folder / "search.npy", mmap_mode="r")
        at = texts.find(needle, 0)
        while 0 <= at < len(texts):
            row = int(np.searchsorted(starts, at, "right")) - 1
            yield row
            at = texts.find(needle, int(starts[row + 1]))

    @cached_property
    def _lines(self) -> mmap.mmap:
        return _mapped(self.folder / "rows.jsonl")

    @cached_property
    def _starts(self) -> Rows:
        return np.asarray(np.load(self.folder / "rows.npy", mmap_mode="r"))


def write_batch(folder: Path, table: Table, roles: Roles) -> None:
    """Copies a table into an empty folder, a chunk at a time."""
    rows, digest = iter(table.rows), hashlib.sha256()
    line_sizes, text_sizes, groups = [0], [0], []
    group_ids: dict[str, int] = {}
    with (folder / "rows.jsonl").open("wb") as copy, (folder / "search.txt").open("wb") as index:
        while chunk := list(islice(rows, _CHUNK)):
            lines = list(map(orjson.dumps, chunk))
            texts = [folded(cells[roles.text]).encode() for cells in chunk]
            block = b"\n".join(lines) + b"\n"
            copy.write(block)
            digest.update(block)
            index.write(b"\n".join(texts) + b"\n")
            line_sizes += map(len, lines)
            text_sizes += map(len, texts)
            if roles.group is not None:
                groups += [group_ids.setdefault(c[roles.group], len(group_ids)) for c in chunk]
    filled = np.array(text_sizes[1:]) > 0
    np.save(folder / "filled.npy", filled)
    for name, sizes in (("rows.npy", line_sizes), ("search.npy", text_sizes)):
        np.save(folder / name, np.cumsum(sizes) + np.arange(len(sizes)))
    if roles.group is not None or roles.speaker is not None:
        np.save(folder / "turns.npy", _turns(np.array(groups or [0] * len(filled)), filled))
    about = {
        "name": table.name,
        "columns": table.columns,
        "roles": asdict(roles),
        "rows": len(filled),
        "segments": int(filled.sum()),
        "sha256": digest.hexdigest(),
        "facts": dict(table.facts),
    }
    (folder / "batch.json").write_bytes(orjson.dumps(about, option=orjson.OPT_INDENT_2))


def _turns(groups: Rows, filled: Flags) -> Rows:
    """Links each turn to its neighbours in the group, past blanks and other groups' rows."""
    rows = np.flatnonzero(filled)
    rows = rows[np.argsort(groups[rows], kind="stable")]
    _, first, size = np.unique(groups[rows], return_index=True, return_counts=True)
    place, size = np.arange(len(rows)) - np.repeat(first, size), np.repeat(size, size)
    before = np.where(place > 0, np.roll(rows, 1), -1)
    after = np.where(place < size - 1, np.roll(rows, -1), -1)
    turns = np.tile([-1, -1, 0, 1], (len(filled), 1))
    turns[rows] = np.column_stack([before, after, place, size])
    return turns


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
