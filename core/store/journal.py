"""A TinyDB database that only ever appends: one JSON line a document, on disk when insert returns.

TinyDB's own storage rewrites the whole file at each insert, which is slow, and which a crash or a
second writer can corrupt.
"""

import os
from collections.abc import Callable, Mapping
from itertools import filterfalse
from pathlib import Path
from typing import Any, NoReturn

from msgspec import DecodeError, json
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Table

from codelearner.core import json_bytes
from codelearner.core.disk import explained
from codelearner.core.store.lock import Lock

TABLE = "events"


class LinesStorage(Storage):
    """Readers take no lock and change nothing. A writer holds the lock for one append."""

    def __init__(self, path: Path) -> None:
        self.path, self.lock = path, Lock(path.with_suffix(".lock"))
        self.lines: list[bytes] = []
        """The lines read so far, damaged ones too. A new list after a rewind."""
        self._offset = 0
        self._last = b""

    def read(self) -> dict[str, dict[str, Any]]:
        self.catch_up()
        numbered = enumerate(map(_parsed, self.lines), 1)
        return {TABLE: {str(number): line for number, line in numbered if isinstance(line, dict)}}

    def write(self, data: dict[str, dict[str, Any]]) -> NoReturn:
        raise TypeError("The journal is append-only.")

    def catch_up(self) -> None:
        """Reads what has been appended since, up to any line that is still being written."""
        with explained("read", self.path), self.path.open("rb") as file:
            file.seek(self._offset - len(self._last))
            if file.read(len(self._last)) != self._last:
                # Another writer took back a line that it could not make durable.
                self.lines, self._offset, self._last = [], 0, b""
                file.seek(0)
            fresh = file.readlines()
        if fresh and not fresh[-1].endswith(b"\n") and _parsed(fresh[-1]) is None:
            fresh.pop()
        if fresh:
            self.lines += filterfalse(bytes.isspace, fresh)
            self._offset += sum(map(len, fresh))
            self._last = fresh[-1][-64:]

    def append(self, document: Mapping[str, Any]) -> None:
        line = json_bytes.compact(document) + b"\n"
        with self.lock.held(), self.path.open("r+b", buffering=0) as file:
            self.catch_up()
            if self._last and not self._last.endswith(b"\n"):
                line = b"\n" + line
            if file.seek(0, os.SEEK_END) > self._offset:
                file.truncate(self._offset)  # the torn tail of a writer that was killed
            try:
                file.seek(self._offset)
                while line:
                    line = line[file.write(line) :]
                os.fsync(file.fileno())
            except OSError:
                file.truncate(self._offset)
                raise


class AppendOnlyTable(Table):
    _storage: LinesStorage

    def insert(self, document: Mapping[str, Any]) -> int:
        self._storage.append(document)
        self.clear_cache()
        return len(self._storage.lines) + 1

    def _update_table(self, updater: Callable[[dict[int, Mapping[str, Any]]], None]) -> NoReturn:
        raise TypeError("The journal is append-only.")


class Journal(TinyDB):
    table_class = AppendOnlyTable
    default_table_name = TABLE
    storage: LinesStorage

    def __init__(self, path: Path) -> None:
        super().__init__(path, storage=LinesStorage)


def _parsed(line: bytes) -> Any:
    try:
        return json.decode(line)
    except (DecodeError, UnicodeDecodeError):
        return None
