"""What every reader returns: rows of text cells under a header."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
_CHUNK = 512


@dataclass(frozen=True)
class Roles:
    """Which column, by position, holds what."""

    text: int
    group: int | None = None
    speaker: int | None = None


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    rows: Iterable[list[str]]
    """Read once. Each row has one cell a column, as typed."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """How it was read, for the user: encoding, separator, sheet."""
    questions: Mapping[str, str] = field(default_factory=dict)
    """By column, the question that a survey tool wrote under its name."""
    roles: Roles | None = None
    """Known for documents, whose columns the reader makes."""
    files: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Reading:
    """What the user has said about how to read a file. The rest is worked out from the file."""

    text: str | None = None
    """The name of the text column, which also tells the header from a title."""
    sheet: str | None = None
    split: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    """Counting from 1. With 0, the first row is data."""


SPLITS = ("line", "paragraph", "sentence", "turn", "file")


def chunks(items: Iterable[T]) -> Iterator[list[T]]:
    """Short runs of rows, so that the work on each can be left to loops written in C."""
    items = iter(items)
    while chunk := list(islice(items, _CHUNK)):
        yield chunk
