"""One import's rows: written once, then read by row without loading them."""

import hashlib
import mmap
from array import array
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter
from pathlib import Path

import numpy as np
from msgspec import json

from codelearner.core import json_bytes
from codelearner.core.arrays import Flags, Rows
from codelearner.core.corpus import limits
from codelearner.core.corpus.origin import Origin
from codelearner.core.corpus.table import Roles, Table, chunks
from codelearner.core.errors import CodeLearnerError
from codelearner.core.names import folded

_BLOCK_BYTES = 1 << 15


class Batch:
    """Rows count from 0 within the batch; `Corpus` gives them their permanent numbers."""

    def __init__(self, folder: Path) -> None:
        about = json.decode((folder / "batch.json").read_bytes())
        self.folder = folder
        self.name: str = about["name"]
        self.columns: tuple[str, ...] = tuple(about["columns"])
        self.roles = Roles(**about["roles"])
        self.size: int = about["rows"]
        self.segments: int = about["segments"]
        """The rows that are not blank."""
        self.sha256: str = about["sha256"]
        self.facts: dict[str, str] = about["facts"]
        self.repeats: int = about["repeats"]
        """The segments whose text, case and spacing aside, is that of an earlier one."""
        self.questions: dict[str, str] = about["questions"]
        self.origins = tuple(Origin(**origin) for origin in about["origins"])

    @property
    def question(self) -> str:
        """What the texts answer, if a survey tool's header said."""
        return self.questions.get(self.columns[self.roles.text], "")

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
        cells: list[str] = json.decode(self._lines[self._starts[row] : self._starts[row + 1]])
        return cells

    def __iter__(self) -> Iterator[list[str]]:
        with (self.folder / "rows.jsonl").open("rb") as file:
            while lines := file.readlines(_BLOCK_BYTES):
                yield from json.decode(b"[%b]" % b",".join(lines))

    def overlap(self, other: "Batch") -> float:
        """The share of the smaller batch's distinct rows that the other has too, cell for cell."""
        ours, theirs = self._row_hashes(), other._row_hashes()
        return len(np.intersect1d(ours, theirs, assume_unique=True)) / min(len(ours), len(theirs))

    def search(self, words: str) -> Iterator[int]:
        """The rows whose text holds these words, whatever their case and spacing."""
        from stringzilla import Str  # its find is several times as fast as mmap's

        texts, needle = Str(memoryview(self._searchable)), folded(words).encode()
        starts = np.load(self.folder / "search.npy", mmap_mode="r")
        at = texts.find(needle, 0)
        while 0 <= at < len(texts):
            row = int(np.searchsorted(starts, at, "right")) - 1
            yield row
            at = texts.find(needle, int(starts[row + 1]))

    def _row_hashes(self) -> Rows:
        with (self.folder / "rows.jsonl").open("rb") as file:
            return np.unique(np.fromiter(map(hash, file), np.int64)[self.filled])

    @cached_property
    def _searchable(self) -> mmap.mmap:
        return _mapped(self.folder / "search.txt")

    @cached_property
    def _lines(self) -> mmap.mmap:
        return _mapped(self.folder / "rows.jsonl")

    @cached_property
    def _starts(self) -> Rows:
        return np.asarray(np.load(self.folder / "rows.npy", mmap_mode="r"))


def write_batch(folder: Path, table: Table, roles: Roles) -> None:
    """Copies a table into an empty folder, a chunk at a time."""
    digest, text_of = hashlib.sha256(), itemgetter(roles.text)
    line_sizes, text_sizes = array("q", [0]), array("q", [0])
    hashes, groups, group_ids = array("q"), array("q"), dict[str, int]()
    with (folder / "rows.jsonl").open("wb") as copy, (folder / "search.txt").open("wb") as index:
        for chunk in chunks(table.rows):
            typed = list(map(text_of, chunk))
            _check_lengths(table, typed, len(hashes))
            lines = list(map(json_bytes.compact, chunk))
            texts = list(map(str.encode, map(folded, typed)))
            block = b"\n".join(lines) + b"\n"
            copy.write(block)
            digest.update(block)
            index.write(b"\n".join(texts) + b"\n")
            line_sizes.extend(map(len, lines))
            text_sizes.extend(map(len, texts))
            hashes.extend(map(hash, texts))
            if roles.group is not None:
                groups.extend(group_ids.setdefault(c[roles.group], len(group_ids)) for c in chunk)
    filled = np.array(text_sizes[1:]) > 0
    np.save(folder / "filled.npy", filled)
    for name, sizes in (("rows.npy", line_sizes), ("search.npy", text_sizes)):
        np.save(folder / name, np.cumsum(sizes) + np.arange(len(sizes)))
    if roles.group is not None or roles.speaker is not None:
        np.save(folder / "turns.npy", _turns(np.array(groups or [0] * len(filled)), filled))
    about = {
        "name": table.name,
        "columns": table.columns,
        "roles": roles,
        "rows": len(filled),
        "segments": int(filled.sum()),
        "repeats": int((np.diff(np.sort(np.array(hashes)[filled])) == 0).sum()),
        "sha256": digest.hexdigest(),
        "facts": dict(table.facts),
        "questions": dict(table.questions),
        "origins": [Origin.of(path) for path in table.files if path.is_file()],
    }
    (folder / "batch.json").write_bytes(json_bytes.indented(about))


def _check_lengths(table: Table, texts: list[str], first_row: int) -> None:
    longest = max(texts, key=len)
    if len(longest) > limits.SEGMENT_CHARACTERS:
        raise CodeLearnerError(
            f"Row {first_row + texts.index(longest) + 1:,} of {table.name} has a text of "
            f"{len(longest):,} characters, over the limit of {limits.SEGMENT_CHARACTERS:,}: "
            "cut it up, or give a document a finer --split."
        )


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
